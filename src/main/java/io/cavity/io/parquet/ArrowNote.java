package io.cavity.io.parquet;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The Arrow schema that pyarrow, pandas and polars leave in a file, for types that Parquet lacks.
 * Arrow's own class of that name is passed by, as it starts Jackson's databind when it is loaded.
 */
final class ArrowNote {
  private static final String KEY = "ARROW:schema";

  /** Comes before a message's length, except from the oldest writers. */
  private static final int MARKER = -1;

  private ArrowNote() {}

  /** The fields that are not nested, by name. */
  static Map<String, Field> read(Map<String, String> notes) {
    Map<String, Field> fields = new HashMap<>();
    String note = notes.get(KEY);
    if (note != null) {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(note));
      bytes.position(bytes.getInt(0) == MARKER ? 2 * Integer.BYTES : Integer.BYTES);
      Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
      for (int c = 0; c < schema.fieldsLength(); c++) {
        if (schema.fields(c).childrenLength() == 0) {
          fields.put(schema.fields(c).name(), Field.convertField(schema.fields(c)));
        }
      }
    }
    return fields;
  }

  static Map<String, String> of(List<Field> fields) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    int[] each = fields.stream().mapToInt(field -> field.getField(out)).toArray();
    int schema =
        Schema.createSchema(out, Endianness.Little, Schema.createFieldsVector(out, each), 0, 0);
    out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
    byte[] message = out.sizedByteArray();
    ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES + message.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).putInt(MARKER).putInt(message.length).put(message);
    return Map.of(KEY, Base64.getEncoder().encodeToString(bytes.array()));
  }
}
