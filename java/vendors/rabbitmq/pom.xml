<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.sjms</groupId>
    <artifactId>sjms-vendors</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sjms-vendor-rabbitmq</artifactId>
  <name>sjms vendor: RabbitMQ</name>

  <dependencies>
    <dependency>
      <groupId>com.rabbitmq.jms</groupId>
      <artifactId>rabbitmq-jms</artifactId>
      <version>3.7.0</version>
    </dependency>
  </dependencies>
</project>
