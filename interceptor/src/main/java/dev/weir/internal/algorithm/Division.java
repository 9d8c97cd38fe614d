package dev.weir.internal.algorithm;

import java.math.BigInteger;

/** The exact result of scaling by a rate, whose product of permits and nanoseconds is 128 bits. */
record Division(long quotient, long remainder) {
  /** Far beyond any wait that matters, yet safe to add to a time. */
  private static final long CAP = Long.MAX_VALUE / 4;

  /** {@code (a * b + plus) / divisor}, for {@code a}, {@code b} and a sum that are not negative. */
  static Division of(long a, long b, long plus, long divisor) {
    long product = a * b;
    if (Math.multiplyHigh(a, b) == 0 && product >= 0 && product < CAP) {
      return new Division((product + plus) / divisor, (product + plus) % divisor);
    }
    BigInteger[] result =
        BigInteger.valueOf(a)
            .multiply(BigInteger.valueOf(b))
            .add(BigInteger.valueOf(plus))
            .divideAndRemainder(BigInteger.valueOf(divisor));
    return new Division(result[0].min(BigInteger.valueOf(CAP)).longValue(), result[1].longValue());
  }

  long roundedUp() {
    return remainder == 0 ? quotient : quotient + 1;
  }
}
