<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.sjms</groupId>
    <artifactId>sjms-vendors</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sjms-vendor-qpid</artifactId>
  <packaging>pom</packaging>
  <name>sjms vendor: Qpid JMS</name>

  <dependencies>
    <dependency>
      <groupId>org.apache.qpid</groupId>
      <artifactId>qpid-jms-client</artifactId>
      <version>2.10.0</version>
    </dependency>
  </dependencies>
</project>
