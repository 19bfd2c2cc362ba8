package io.cavity.linalg;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Memory from {@code malloc}, which neither the heap limit nor the collector knows about. A buffer
 * spans at most 2 GB, so Java reaches it through slabs of whole columns.
 */
final class NativeStorage implements Storage {
  private static final long SLAB_BYTES = 1L << 30;

  private static final ThreadLocal<float[]> SCRATCH = ThreadLocal.withInitial(() -> new float[0]);

  final int stride;
  final boolean single;
  private final Pointer memory;
  private final int slabColumns;
  private final DoubleBuffer[] doubles;
  private final FloatBuffer[] floats;
  private boolean freed;

  NativeStorage(int rows, int columns, Precision precision) {
    this(rows, columns, precision, SLAB_BYTES);
  }

  NativeStorage(int rows, int columns, Precision precision, long slabBytes) {
    stride = Math.max(rows, 1);
    single = precision == Precision.SINGLE;
    long columnBytes = (long) stride * precision.bytes();
    long bytes = columnBytes * Math.max(columns, 1);
    memory = Pointer.malloc(bytes);
    if (Pointer.isNull(memory)) {
      throw new OutOfMemoryError("No room for a matrix of " + Memory.describe(bytes));
    }
    slabColumns = (int) Math.max(1, slabBytes / columnBytes);
    int slabs = (Math.max(columns, 1) - 1) / slabColumns + 1;
    doubles = new DoubleBuffer[slabs];
    floats = new FloatBuffer[slabs];
    for (int slab = 0; slab < slabs; slab++) {
      long start = columnBytes * slabColumns * slab;
      long end = Math.min(bytes, start + columnBytes * slabColumns);
      ByteBuffer buffer =
          new BytePointer(memory).getPointer(start).capacity(end - start).asByteBuffer();
      doubles[slab] = buffer.asDoubleBuffer();
      floats[slab] = buffer.asFloatBuffer();
    }
  }

  DoublePointer doubles(int row, int column) {
    requireLive();
    return new DoublePointer(memory).position((long) column * stride + row);
  }

  FloatPointer floats(int row, int column) {
    requireLive();
    return new FloatPointer(memory).position((long) column * stride + row);
  }

  @Override
  public Precision precision() {
    return single ? Precision.SINGLE : Precision.DOUBLE;
  }

  @Override
  public double get(int row, int column) {
    int at = index(row, column);
    return single ? floats[column / slabColumns].get(at) : doubles[column / slabColumns].get(at);
  }

  @Override
  public void read(int row, int column, double[] into, int offset, int length) {
    if (single) {
      float[] scratch = scratch(length);
      read(row, column, scratch, 0, length);
      widen(scratch, into, offset, length);
    } else {
      doubles[column / slabColumns].get(index(row, column), into, offset, length);
    }
  }

  @Override
  public void write(int row, int column, double[] from, int offset, int length) {
    if (single) {
      float[] scratch = scratch(length);
      narrow(from, offset, scratch, length);
      write(row, column, scratch, length);
    } else {
      doubles[column / slabColumns].put(index(row, column), from, offset, length);
    }
  }

  /** Of single precision. */
  void read(int row, int column, float[] into, int offset, int length) {
    floats[column / slabColumns].get(index(row, column), into, offset, length);
  }

  void write(int row, int column, float[] from, int length) {
    floats[column / slabColumns].put(index(row, column), from, 0, length);
  }

  private static float[] scratch(int length) {
    if (SCRATCH.get().length < length) {
      SCRATCH.set(new float[length]);
    }
    return SCRATCH.get();
  }

  private static void widen(float[] from, double[] into, int offset, int length) {
    for (int i = 0; i < length; i++) {
      into[offset + i] = from[i];
    }
  }

  private static void narrow(double[] from, int offset, float[] into, int length) {
    for (int i = 0; i < length; i++) {
      into[i] = (float) from[offset + i];
    }
  }

  private int index(int row, int column) {
    requireLive();
    return (column % slabColumns) * stride + row;
  }

  private void requireLive() {
    if (freed) {
      throw new IllegalStateException("The matrix has been closed");
    }
  }

  @Override
  public synchronized void free() {
    if (!freed) {
      freed = true;
      Pointer.free(memory);
    }
  }
}
