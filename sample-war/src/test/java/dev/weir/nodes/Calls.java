package dev.weir.nodes;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Ways to make many numbered calls. */
final class Calls {
  private Calls() {}

  /** Sends all the calls before it waits for any. */
  static <T> List<T> inParallel(int calls, IntFunction<CompletableFuture<T>> call) {
    var sent = IntStream.range(0, calls).mapToObj(call).toList();
    return sent.stream().map(CompletableFuture::join).toList();
  }

  static <T> List<T> oneByOne(int calls, IntFunction<CompletableFuture<T>> call) {
    return IntStream.range(0, calls).mapToObj(number -> call.apply(number).join()).toList();
  }

  /** How many answers have each status. */
  static Map<Integer, Long> statuses(List<? extends HttpResponse<?>> answers) {
    return answers.stream().collect(groupingBy(HttpResponse::statusCode, counting()));
  }

  /** Does blocking work on each subject, each on a thread of its own. */
  static <T, R> List<R> atOnce(List<T> subjects, Function<T, R> work) {
    return inParallel(
        subjects.size(),
        index ->
            supplyAsync(() -> work.apply(subjects.get(index)), task -> new Thread(task).start()));
  }
}
