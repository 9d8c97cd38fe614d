package dev.weir.internal.cluster;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;

/** A message that is nothing but its kind. */
interface EmptyMessage extends Message {
  @Override
  default void writeData(ObjectDataOutput out) {}

  @Override
  default void readData(ObjectDataInput in) {}
}
