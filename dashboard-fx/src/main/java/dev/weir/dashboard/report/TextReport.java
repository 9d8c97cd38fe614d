package dev.weir.dashboard.report;

import static java.util.stream.Collectors.joining;

import dev.weir.dashboard.model.Action;
import dev.weir.dashboard.model.Board;
import dev.weir.dashboard.model.Connection;
import dev.weir.dashboard.model.Feed;
import dev.weir.dashboard.model.KeyRow;
import dev.weir.dashboard.model.NodeRow;
import dev.weir.dashboard.model.PolicyRow;
import dev.weir.dashboard.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A board as plain tables. */
final class TextReport {
  private static final int MOST_ROWS = 12;
  private static final int MOST_CELL_CHARS = 40;

  private TextReport() {}

  static String of(Connection connection, Feed.Update update) {
    Board board = update.board();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Weir  %s  %s  %s  %s"
            .formatted(
                connection.cluster(),
                Words.count(board.members(), "node"),
                board.query().range().words(),
                Words.clock(board.nowMillis())));
    update.stale().ifPresent(why -> lines.add("STALE: " + why));
    board.nodes().stream()
        .filter(NodeRow::troubled)
        .forEach(node -> lines.add("Node " + node.head().address() + " is " + node.state() + "."));
    lines.add(
        "%s allowed/s  %s refused/s  %s refused  %s active keys"
            .formatted(
                Words.brief(board.traffic().allowed().lately()),
                Words.brief(board.traffic().refused().lately()),
                Words.percent(board.traffic().shareRefused()),
                Words.count(board.activeKeys(), board.estimated())));
    lines.addAll(
        table(
            "<>>><",
            List.of("POLICY", "ALLOWED", "REFUSED", "WOULD REFUSE", "MODE"),
            board.policies().stream().map(TextReport::policy)));
    lines.addAll(
        table(
            "<<>>><",
            List.of("KEY", "POLICY", "USAGE", "ALLOWED", "REFUSED", "STATE"),
            board.keys().stream().limit(MOST_ROWS).map(TextReport::key)));
    if (board.keys().isEmpty()) {
      lines.add("No calls in the " + board.query().range().words() + ".");
    }
    if (!board.actions().isEmpty()) {
      lines.addAll(
          table(
              "<<<>",
              List.of("IN FORCE", "POLICY", "FOR", "ENDS IN"),
              board.actions().stream().limit(MOST_ROWS).map(each -> action(each, board))));
    }
    return String.join(System.lineSeparator(), lines);
  }

  private static List<String> policy(PolicyRow row) {
    return List.of(
        row.name(),
        Words.count(row.traffic().counts().allowed()),
        Words.count(row.traffic().counts().refused()),
        Words.count(row.traffic().counts().wouldRefuse()),
        Words.mode(row.mode()) + (row.disputed() ? " (nodes disagree)" : ""));
  }

  private static List<String> key(KeyRow row) {
    return List.of(
        row.label(),
        row.key().policy(),
        row.level().toString(),
        row.marked(row.counts().allowed()),
        row.refusals(),
        row.state().toString());
  }

  private static List<String> action(Action action, Board board) {
    return List.of(
        action.effect(),
        action.directive().policy(),
        action.target(),
        Words.span(action.untilMillis() - board.nowMillis()));
  }

  /** {@code alignments} has a {@code <} or a {@code >} for each column. */
  private static List<String> table(
      String alignments, List<String> header, Stream<List<String>> body) {
    List<List<String>> rows = Stream.concat(Stream.of(header), body).toList();
    String format =
        IntStream.range(0, header.size())
            .mapToObj(
                column -> {
                  int widest = rows.stream().mapToInt(r -> r.get(column).length()).max().orElse(1);
                  int width = Math.min(widest, MOST_CELL_CHARS);
                  String flag = alignments.charAt(column) == '<' ? "-" : "";
                  return "%" + flag + width + "." + width + "s";
                })
            .collect(joining("  "));
    return Stream.concat(
            Stream.of(""),
            rows.stream().map(row -> format.formatted(row.toArray()).stripTrailing()))
        .toList();
  }
}
