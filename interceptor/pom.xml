<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>weir-interceptor</artifactId>
  <name>Weir library</name>
  <description>The one jar that a WAR needs for exact, cluster-wide rate limits.</description>

  <properties>
    <caffeine.version>3.3.1</caffeine.version>
    <ipaddress.version>5.6.2</ipaddress.version>
  </properties>

  <dependencies>
    <!-- Relocated into the jar. Optional, so that no module of this build inherits them. -->
    <dependency>
      <groupId>com.hazelcast</groupId>
      <artifactId>hazelcast</artifactId>
      <version>${hazelcast.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>${caffeine.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.github.seancfoley</groupId>
      <artifactId>ipaddress</artifactId>
      <version>${ipaddress.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.greenbytes.http</groupId>
      <artifactId>structured-fields</artifactId>
      <version>0.4</version>
      <optional>true</optional>
    </dependency>

    <dependency>
      <groupId>jakarta.platform</groupId>
      <artifactId>jakarta.jakartaee-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.microprofile.config</groupId>
      <artifactId>microprofile-config-api</artifactId>
      <scope>provided</scope>
    </dependency>

    <!-- Used where the server has them. -->
    <dependency>
      <groupId>org.eclipse.microprofile.jwt</groupId>
      <artifactId>microprofile-jwt-auth-api</artifactId>
      <version>2.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.microprofile.health</groupId>
      <artifactId>microprofile-health-api</artifactId>
      <version>4.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.microprofile.metrics</groupId>
      <artifactId>microprofile-metrics-api</artifactId>
      <version>5.1.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.microprofile.openapi</groupId>
      <artifactId>microprofile-openapi-api</artifactId>
      <version>3.1.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>1.48.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.glassfish.jersey.core</groupId>
      <artifactId>jersey-client</artifactId>
      <version>3.1.11</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.resteasy</groupId>
      <artifactId>resteasy-client</artifactId>
      <version>6.2.15.Final</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>io.smallrye.config</groupId>
      <artifactId>smallrye-config</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.glassfish.jersey.inject</groupId>
      <artifactId>jersey-hk2</artifactId>
      <version>3.1.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- What the jar carries, for people and for scanners. -->
      <resource>
        <directory>src/main/bundled</directory>
        <targetPath>META-INF</targetPath>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <!-- The fault tests, which run against the packaged jar. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else a second build would shade the first one's output again. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <!-- The published POM has no parent and no dependencies: all is in the jar or the server. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.8.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
            <configuration>
              <flattenMode>oss</flattenMode>
              <pomElements>
                <dependencies>remove</dependencies>
              </pomElements>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>com.hazelcast:hazelcast</include>
                  <include>com.github.ben-manes.caffeine:caffeine</include>
                  <include>com.github.seancfoley:ipaddress</include>
                  <include>org.greenbytes.http:structured-fields</include>
                </includes>
              </artifactSet>
              <relocations>
                <!-- Payara's own Hazelcast would win over the WAR's. -->
                <relocation>
                  <pattern>com.hazelcast</pattern>
                  <shadedPattern>dev.weir.shaded.hazelcast</shadedPattern>
                </relocation>
                <!-- Payara sets hazelcast.* system properties for the whole JVM: ours get other names. -->
                <relocation>
                  <pattern>^hazelcast\.(?=[a-zA-Z])</pattern>
                  <shadedPattern>weir.hazelcast.</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
                <!-- On seeing these annotations WildFly moves the host from JSON-B to Jackson. -->
                <relocation>
                  <pattern>com.fasterxml.jackson.annotation</pattern>
                  <shadedPattern>dev.weir.shaded.jackson.annotation</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.github.benmanes.caffeine</pattern>
                  <shadedPattern>dev.weir.shaded.caffeine</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>inet.ipaddr</pattern>
                  <shadedPattern>dev.weir.shaded.ipaddr</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.greenbytes.http.sfv</pattern>
                  <shadedPattern>dev.weir.shaded.sfv</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>^(THIRD-PARTY|LICENSE-ClassGraph)(\.txt)?$</pattern>
                  <shadedPattern>META-INF/$1$2</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <!-- All are the Apache licence, of which the jar holds one copy. -->
                    <exclude>META-INF/LICENSE</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <!-- A second provider breaks the host's JCache on Payara. -->
                    <exclude>META-INF/services/javax.cache.spi.CachingProvider</exclude>
                  </excludes>
                </filter>
                <!-- Weir configures its member in code. A host's own Hazelcast would find these. -->
                <filter>
                  <artifact>com.hazelcast:hazelcast</artifact>
                  <excludes>
                    <exclude>hazelcast-*</exclude>
                    <exclude>lib/**</exclude>
                    <exclude>attribution.txt</exclude>
                    <exclude>release_notes.txt</exclude>
                    <!-- Only YAML files, JDBC and SQL need these. Servers scan every class at each deployment. -->
                    <exclude>com/hazelcast/shaded/com/fasterxml/**</exclude>
                    <exclude>com/hazelcast/shaded/com/zaxxer/**</exclude>
                    <exclude>com/hazelcast/shaded/org/everit/**</exclude>
                    <exclude>com/hazelcast/shaded/org/json/**</exclude>
                    <exclude>com/hazelcast/shaded/org/snakeyaml/**</exclude>
                    <exclude>com/hazelcast/shaded/tools/jackson/databind/**</exclude>
                    <exclude>META-INF/maven/com.fasterxml.jackson.core/**</exclude>
                    <exclude>META-INF/maven/com.github.erosb/**</exclude>
                    <exclude>META-INF/maven/com.zaxxer/**</exclude>
                    <exclude>META-INF/maven/org.json/**</exclude>
                    <exclude>META-INF/maven/org.snakeyaml/**</exclude>
                    <exclude>META-INF/maven/tools.jackson.core/jackson-databind/**</exclude>
                    <exclude>META-INF/services/com.hazelcast.shaded.*</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE</resource>
                  <file>${project.basedir}/../LICENSE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <!-- WildFly hides these JDK modules unless the jar asks for them. -->
                    <Dependencies>jdk.unsupported, jdk.management, jdk.net</Dependencies>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <excludePackageNames>dev.weir.internal.*</excludePackageNames>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
