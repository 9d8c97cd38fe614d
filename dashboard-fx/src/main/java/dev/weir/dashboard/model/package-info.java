/** What the dashboard shows, worked out from the cluster's history. No JavaFX. */
@NullMarked
package dev.weir.dashboard.model;

import org.jspecify.annotations.NullMarked;
