package dev.weir.internal.monitor;

import dev.weir.internal.engine.Outcome;
import dev.weir.internal.key.KeyId;
import dev.weir.internal.policy.Mode;
import dev.weir.internal.policy.Rate;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The byte layout of what nodes publish. Any change to it raises {@link Envelope#VERSION}. */
final class Wire {
  /** The most that {@link DataOutput#writeUTF} is sure to take. */
  private static final int MOST_CHARS = 0xFFFF / 3;

  private Wire() {}

  /** Drops the lightest keys until the frame fits its slot. Totals are never dropped. */
  static byte[] bytes(Frame frame) {
    byte[] bytes = Envelope.seal(frame, Wire::write);
    return bytes.length <= Slots.MAX_FRAME_BYTES || frame.keys().isEmpty()
        ? bytes
        : bytes(frame.keeping(frame.keys().size() * 3 / 4));
  }

  static byte[] bytes(Head head) {
    return Envelope.seal(head, Wire::write);
  }

  static byte[] bytes(List<Rule> rules) {
    return Envelope.seal(rules, (all, out) -> Envelope.writeAll(all, out, Wire::write));
  }

  static Frame frame(byte[] bytes) {
    return Envelope.open(bytes, Wire::readFrame);
  }

  static Head head(byte[] bytes) {
    return Envelope.open(bytes, Wire::readHead);
  }

  static List<Rule> rules(byte[] bytes) {
    return Envelope.open(bytes, in -> Envelope.readAll(in, Wire::readRule));
  }

  private static void write(Frame frame, DataOutput out) throws IOException {
    out.writeLong(frame.first());
    Envelope.writeAll(frame.ticks(), out, Wire::write);
    Envelope.writeAll(frame.keys(), out, Wire::write);
    Envelope.writeAll(frame.estimated(), out, (policy, to) -> to.writeUTF(policy));
  }

  private static Frame readFrame(DataInput in) throws IOException {
    return new Frame(
        in.readLong(),
        Envelope.readAll(in, Wire::readTick),
        Envelope.readAll(in, Wire::readKey),
        Set.copyOf(Envelope.readAll(in, DataInput::readUTF)));
  }

  private static void write(Head head, DataOutput out) throws IOException {
    out.writeLong(head.node());
    out.writeUTF(head.address());
    longs(out, head.tick(), head.atMillis(), head.keysHeld());
    out.writeBoolean(head.failing());
    out.writeInt(head.rulesDigest());
  }

  private static Head readHead(DataInput in) throws IOException {
    return new Head(
        in.readLong(),
        in.readUTF(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readBoolean(),
        in.readInt());
  }

  private static void write(Tick tick, DataOutput out) throws IOException {
    out.writeInt(tick.policies().size());
    for (Map.Entry<String, Counts> policy : tick.policies().entrySet()) {
      out.writeUTF(policy.getKey());
      write(policy.getValue(), out);
    }
    longs(out, tick.startMillis(), tick.endMillis());
    longs(out, tick.localDecisions(), tick.remoteDecisions(), tick.remoteNanos());
  }

  private static Tick readTick(DataInput in) throws IOException {
    Map<String, Counts> policies = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      policies.put(in.readUTF().intern(), readCounts(in));
    }
    return new Tick(
        in.readLong(), in.readLong(), policies, in.readLong(), in.readLong(), in.readLong());
  }

  private static void write(KeyUse use, DataOutput out) throws IOException {
    out.writeUTF(use.key().policy());
    longs(out, use.key().id().high(), use.key().id().low());
    out.writeUTF(use.key().label());
    write(use.counts(), out);
    Reading latest = use.latest();
    out.writeLong(latest.atMillis());
    out.writeUTF(latest.outcome().name());
    longs(out, latest.used(), latest.limit());
    out.writeBoolean(latest.slots());
    longs(out, latest.waitMillis(), latest.heldMillis(), latest.drainMillis());
  }

  private static KeyUse readKey(DataInput in) throws IOException {
    return new KeyUse(
        new KeyRef(in.readUTF().intern(), new KeyId(in.readLong(), in.readLong()), in.readUTF()),
        readCounts(in),
        new Reading(
            in.readLong(),
            Outcome.valueOf(in.readUTF()),
            in.readLong(),
            in.readLong(),
            in.readBoolean(),
            in.readLong(),
            in.readLong(),
            in.readLong()));
  }

  private static void write(Counts counts, DataOutput out) throws IOException {
    longs(out, counts.allowed(), counts.refused(), counts.wouldRefuse());
  }

  private static Counts readCounts(DataInput in) throws IOException {
    return new Counts(in.readLong(), in.readLong(), in.readLong());
  }

  private static void write(Rule rule, DataOutput out) throws IOException {
    out.writeUTF(rule.policy());
    out.writeUTF(rule.words().substring(0, Math.min(rule.words().length(), MOST_CHARS)));
    out.writeUTF(rule.mode().name());
    longs(out, rule.rate().count(), rule.rate().window().toNanos(), rule.limit());
    out.writeUTF(rule.key());
    out.writeBoolean(rule.ignoreCase());
    out.writeBoolean(rule.showKeys());
    out.writeInt(rule.ipv6Prefix());
    out.writeLong(rule.exemptDigest());
  }

  private static Rule readRule(DataInput in) throws IOException {
    return new Rule(
        in.readUTF(),
        in.readUTF(),
        Mode.valueOf(in.readUTF()),
        new Rate(in.readLong(), Duration.ofNanos(in.readLong())),
        in.readLong(),
        in.readUTF(),
        in.readBoolean(),
        in.readBoolean(),
        in.readInt(),
        in.readLong());
  }

  private static void longs(DataOutput out, long... values) throws IOException {
    for (long value : values) {
      out.writeLong(value);
    }
  }
}
