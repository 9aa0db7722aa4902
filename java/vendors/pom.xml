<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.sjms</groupId>
    <artifactId>sjms-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sjms-vendors</artifactId>
  <packaging>pom</packaging>
  <name>sjms vendors</name>
  <description>The JMS clients that tests drive through the bridge. Each has its jars in its own target/lib.</description>

  <modules>
    <module>artemis</module>
    <module>artemis-javax</module>
    <module>activemq</module>
    <module>qpid</module>
    <module>rabbitmq</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
