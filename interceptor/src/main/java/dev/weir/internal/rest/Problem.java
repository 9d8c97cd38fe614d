package dev.weir.internal.rest;

import dev.weir.Decision;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.engine.Outcome;
import dev.weir.internal.engine.Verdict;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status and the RFC 9457 body of a refusal. It never repeats what the caller sent. */
final class Problem {
  private static final MediaType TYPE = new MediaType("application", "problem+json");
  private static final String START =
      "{\"type\":\"https://iana.org/assignments/http-problem-types#";
  private static final String QUOTA =
      START + "quota-exceeded\",\"title\":\"Too Many Requests\",\"status\":429,\"detail\":\"";
  private static final String CAPACITY =
      START
          + "temporary-reduced-capacity\",\"title\":\"Service Unavailable\",\"status\":503,"
          + "\"detail\":\"";

  private Problem() {}

  static Response of(Decision refusal) {
    Verdict cause = refusal instanceof Admission admission ? cause(admission.verdicts()) : null;
    boolean unavailable = cause != null && cause.outcome() == Outcome.UNAVAILABLE;
    var json = new StringBuilder(256).append(unavailable ? CAPACITY : QUOTA);
    escape(detail(cause, Fields.retryAfter(refusal)), json);
    json.append("\",\"violated-policies\":[");
    List<String> names = refusal.violatedPolicies();
    for (int i = 0; i < names.size(); i++) {
      escape(names.get(i), json.append(i == 0 ? "\"" : ",\""));
      json.append('"');
    }
    return Response.status(unavailable ? 503 : 429)
        .type(TYPE)
        .entity(json.append("]}").toString())
        .build();
  }

  /** What the caller should hear of first: what no wait will mend, then its own doing. */
  private static @Nullable Verdict cause(List<Verdict> verdicts) {
    Verdict cause = null;
    for (Verdict verdict : verdicts) {
      if (verdict.outcome() == Outcome.NO_KEY) {
        return verdict;
      }
      if (!verdict.allowed() && (cause == null || outranks(verdict, cause))) {
        cause = verdict;
      }
    }
    return cause;
  }

  private static boolean outranks(Verdict one, Verdict other) {
    return one.outcome() != Outcome.UNAVAILABLE
        && (other.outcome() == Outcome.UNAVAILABLE || one.resetNanos() > other.resetNanos());
  }

  private static String detail(@Nullable Verdict cause, long seconds) {
    String retry = " Retry in " + seconds + " s.";
    if (cause == null) {
      return "The limit is used up." + retry;
    }
    String policy = "Policy '" + cause.policy().name() + "' ";
    return switch (cause.outcome()) {
      case ALLOWED, LIMITED -> policy + "is used up." + retry;
      case BUSY -> policy + "allows no more calls at the same time." + retry;
      case BANNED -> policy + "has banned this caller for a while." + retry;
      case BLOCKED -> policy + "has blocked this caller." + retry;
      case UNAVAILABLE -> policy + "cannot be checked at the moment." + retry;
      case NO_KEY ->
          policy
              + "counts by "
              + cause.policy().keys().spec()
              + ", and the request has none that can be used.";
    };
  }

  /** By hand, because JSON-P looks up its provider and is far too slow for a flood. */
  private static void escape(String text, StringBuilder json) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
  }
}
