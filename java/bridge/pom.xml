<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.sjms</groupId>
    <artifactId>sjms-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sjms-bridge</artifactId>
  <name>sjms bridge</name>
  <description>Any vendor's JMS provider as an sjms provider adapter.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.sjms</groupId>
      <artifactId>sjms-kit</artifactId>
      <version>${project.version}</version>
      <!-- No vendor's classes may stand beside those under test. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.activemq</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Two jars from one source. In the second, the JMS API and all that uses it is moved to javax.jms. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <configuration>
          <createDependencyReducedPom>false</createDependencyReducedPom>
          <filters>
            <filter>
              <artifact>*:*</artifact>
              <includes>
                <include>sjms/bridge/**</include>
                <include>sjms/MessageJson*</include>
                <include>sjms/MessageValues*</include>
                <include>jakarta/jms/**</include>
                <include>com/google/gson/**</include>
              </includes>
            </filter>
          </filters>
          <relocations>
            <relocation>
              <pattern>com.google.gson</pattern>
              <shadedPattern>sjms.gson</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
        <executions>
          <execution>
            <id>jakarta</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/bridge.jar</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>javax</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/bridge-javax.jar</outputFile>
              <relocations combine.children="append">
                <relocation>
                  <pattern>jakarta.jms</pattern>
                  <shadedPattern>javax.jms</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>sjms.</pattern>
                  <shadedPattern>sjms.javax.</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
