package dev.weir.dashboard.model;

/** How a key stands with its policy, from best to worst. */
public enum KeyState {
  OK("ok"),
  NEAR_LIMIT("near the limit"),
  /** Over the limit of a policy in shadow mode. */
  WOULD_BE_LIMITED("would be limited"),
  LIMITED("limited"),
  BANNED("banned"),
  BLOCKED("blocked");

  private final String words;

  KeyState(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
