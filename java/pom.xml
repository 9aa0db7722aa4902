<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.sjms</groupId>
  <artifactId>sjms-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>sjms for Java</name>
  <description>The Java side of sjms, a conformance suite for W3C SOAP over JMS 1.0.</description>

  <licenses>
    <license>
      <name>MIT</name>
    </license>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>kit</module>
    <module>bridge</module>
    <module>cxf-adapter</module>
    <module>brokers</module>
    <module>vendors</module>
    <module>cxf-load</module>
  </modules>

  <profiles>
    <profile>
      <id>bench</id>
      <modules>
        <module>perf-test</module>
      </modules>
    </profile>
  </profiles>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <activemq.version>6.3.3</activemq.version>
    <artemis.version>2.57.0</artemis.version>
    <cxf.version>4.2.3</cxf.version>
    <junit.version>5.14.5</junit.version>
    <slf4j.version>2.0.17</slf4j.version>
    <!-- The program that tests run; the path is from a module's directory. -->
    <sjms.command>${project.basedir}/../../target/debug/sjms</sjms.command>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>${junit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.4.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <compilerArgs>
              <arg>-Xlint:all</arg>
              <arg>-Werror</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <systemPropertyVariables>
              <sjms.command>${sjms.command}</sjms.command>
              <junit.jupiter.execution.timeout.default>60 s</junit.jupiter.execution.timeout.default>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
