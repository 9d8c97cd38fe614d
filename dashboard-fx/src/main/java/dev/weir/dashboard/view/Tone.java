package dev.weir.dashboard.view;

/** What a badge means. Its words and its icon say so too, never its colour alone. */
enum Tone {
  PLAIN,
  GOOD,
  CAUTION,
  SHADOW,
  ALARM,
  SEVERE
}
