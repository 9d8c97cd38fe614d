package dev.weir.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.harness.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Another JVM on this class path, which answers each line that it is sent with a line. */
public final class Jvm implements AutoCloseable {
  /** The same for both sides. Hazelcast asks for the module flags to run at its best. */
  static final List<String> OPTIONS =
      List.of(
          "-Xms2g",
          "-Xmx2g",
          "-XX:+AlwaysPreTouch",
          "--add-modules=java.se",
          "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
          "--add-opens=java.management/sun.management=ALL-UNNAMED",
          "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");

  private final Child child;
  private final PrintWriter questions;
  private final BufferedReader answers;

  private Jvm(Child child) {
    this.child = child;
    this.questions = new PrintWriter(child.process().outputWriter(UTF_8), true);
    this.answers = child.process().inputReader(UTF_8);
  }

  public static Jvm start(Class<?> main, String... arguments) {
    return new Jvm(Child.start(command(main, arguments)));
  }

  static ProcessBuilder command(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(OPTIONS);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  public void send(String line) {
    questions.println(line);
  }

  public String receive() {
    try {
      String line = answers.readLine();
      if (line == null) {
        throw new IOException("the other JVM has ended");
      }
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends a line whose answer is a number. */
  public long ask(String line) {
    send(line);
    return Long.parseLong(receive());
  }

  public long pid() {
    return child.process().pid();
  }

  /** In the other JVM: says that it is ready, then answers until its parent is gone. */
  public static void serve(UnaryOperator<String> answer) {
    System.out.println("ready");
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> System.out.println(answer.apply(line)));
  }

  /** Keeps the members' chatter out of the tables. */
  public static void quiet() {
    Logger.getLogger("").setLevel(Level.SEVERE);
  }

  @Override
  public void close() {
    child.close();
  }
}
