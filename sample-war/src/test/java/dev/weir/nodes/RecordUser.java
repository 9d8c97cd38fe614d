package dev.weir.nodes;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/**
 * JDK 17 holds on to the last record whose {@code equals}, {@code hashCode} or {@code toString} it
 * linked, and so to that record's class loader. An application with this listener takes that place.
 */
@WebListener
public class RecordUser implements ServletContextListener {
  private record Name(String text) {}

  @Override
  public void contextInitialized(ServletContextEvent event) {
    var name = new Name("bystander");
    event.getServletContext().log(name + " " + name.hashCode() + " " + name.equals(new Name("")));
  }
}
