package dev.weir.dashboard.report;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes tables for spreadsheets. Numbers stay numbers, and all else stays text. */
public final class Csv {
  /** What a spreadsheet would run as a formula, or turn into a number, a date or a boolean. */
  private static final Pattern REINTERPRETED =
      Pattern.compile(
          "(?is)\\s*[=+\\-@＝＋－＠].*|[\\t\\r\\n].*|\\s*[.$(]?\\d[\\de.,:/%+\\-) ]*|true|false");

  private static final Pattern IPV4 = Pattern.compile("\\d+(\\.\\d+){3}");

  private Csv() {}

  public static void write(List<List<Object>> rows, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file);
        CSVPrinter csv = new CSVPrinter(out, CSVFormat.RFC4180)) {
      // Without the byte order mark Excel reads a masked key's ellipsis in the local code page.
      out.write('\uFEFF');
      for (List<Object> row : rows) {
        csv.printRecord(row.stream().map(Csv::cell));
      }
    }
  }

  private static Object cell(Object value) {
    if (value instanceof Number number) {
      return Double.isFinite(number.doubleValue()) ? number : "";
    }
    String text = value.toString();
    return REINTERPRETED.matcher(text).matches() && !IPV4.matcher(text).matches()
        ? "'" + text
        : text;
  }
}
