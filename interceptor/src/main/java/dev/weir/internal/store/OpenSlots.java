package dev.weir.internal.store;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * Numbers this node's claims, and knows which concurrency slots its calls still hold. Each tick
 * tells the owners, so a lost release or a take that timed out holds a slot for a second at most.
 */
public final class OpenSlots {
  private final AtomicLong lastClaim = new AtomicLong();
  private final ConcurrentHashMap<Long, Integer> shardByClaim = new ConcurrentHashMap<>();

  /** A claim that holds no slot. */
  public long claim() {
    return lastClaim.incrementAndGet();
  }

  /** A claim for a slot. A tick never sees its number without seeing it open. */
  public synchronized long open(int shard) {
    long claim = claim();
    shardByClaim.put(claim, shard);
    return claim;
  }

  public void close(long claim) {
    shardByClaim.remove(claim);
  }

  public Command.Tick tick(int shard, Set<Long> members) {
    long last;
    synchronized (this) {
      last = lastClaim.get();
    }
    Set<Long> open =
        shardByClaim.entrySet().stream()
            .filter(entry -> entry.getValue() == shard)
            .map(entry -> entry.getKey())
            .collect(Collectors.toSet());
    return new Command.Tick(shard, members, open, last);
  }
}
