<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.sjms</groupId>
    <artifactId>sjms-vendors</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sjms-vendor-artemis-javax</artifactId>
  <packaging>pom</packaging>
  <name>sjms vendor: Artemis for javax.jms</name>

  <dependencies>
    <dependency>
      <groupId>org.apache.artemis</groupId>
      <artifactId>artemis-jms-client</artifactId>
      <version>${artemis.version}</version>
    </dependency>
  </dependencies>
</project>
