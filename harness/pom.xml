<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>weir-harness</artifactId>
  <name>Weir server harness</name>
  <description>Fetches, starts and stops real servers for the demo, the tests and the benchmarks.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <server.directory>${project.build.directory}/servers</server.directory>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>nimbus-jose-jwt</artifactId>
      <version>10.10</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- The demo stops at "package", and needs only this one. -->
          <execution>
            <id>payara-6</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>fish.payara.extras</groupId>
                  <artifactId>payara-micro</artifactId>
                  <version>6.2025.10</version>
                  <destFileName>payara-micro-6.jar</destFileName>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${server.directory}</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>payara-7</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>fish.payara.extras</groupId>
                  <artifactId>payara-micro</artifactId>
                  <version>7.2026.11</version>
                  <destFileName>payara-micro-7.jar</destFileName>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${server.directory}</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>wildfly</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.wildfly</groupId>
                  <artifactId>wildfly-dist</artifactId>
                  <version>39.0.1.Final</version>
                  <type>tar.gz</type>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                      <pattern>^wildfly-[^/\\]+</pattern>
                      <replacement>wildfly</replacement>
                    </fileMapper>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${server.directory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
