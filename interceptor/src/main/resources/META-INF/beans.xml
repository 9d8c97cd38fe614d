<?xml version="1.0" encoding="UTF-8"?>
<!-- A bean archive makes WildFly start CDI even for a WAR that has no bean of its own. The extensions
     add all of Weir's, so no server needs to load the thousands of classes in this jar. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="annotated">
  <scan>
    <exclude name="dev.weir.internal.**"/>
    <exclude name="dev.weir.shaded.**"/>
  </scan>
</beans>
