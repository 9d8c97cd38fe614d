/** What {@code mvn -Pdemo} runs. Start at {@link Demo}. */
@NullMarked
package dev.weir.demo;

import org.jspecify.annotations.NullMarked;
