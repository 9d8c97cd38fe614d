<?xml version="1.0" encoding="UTF-8"?>
<application xmlns="https://jakarta.ee/xml/ns/jakartaee" version="10">
  <module>
    <web>
      <web-uri>other.war</web-uri>
      <context-root>other</context-root>
    </web>
  </module>
</application>
