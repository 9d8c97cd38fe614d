package dev.weir.internal.engine;

import dev.weir.internal.store.Receipt;
import dev.weir.internal.store.Store;

/**
 * What a call still holds in a store.
 *
 * @param refundable whether it has permits that it has not given back
 * @param reserved whether those are not yet a settled charge
 */
record Held(
    Store store, Receipt receipt, long claim, boolean refundable, boolean reserved, boolean slot) {}
