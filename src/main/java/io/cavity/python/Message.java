package io.cavity.python;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.NoticeJson;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A call or its reply: JSON, in which anything bulky is the position of a block of bytes. It
 * travels as a count of blocks and each block after its length, with the JSON last.
 */
record Message(Json.Fields head, List<byte[]> blocks) {
  Message() {
    this(Json.object(), new ArrayList<>());
  }

  static Message read(DataInputStream in) throws IOException {
    List<byte[]> blocks = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] block = new byte[in.readInt()];
      in.readFully(block);
      blocks.add(block);
    }
    byte[] head = blocks.remove(blocks.size() - 1);
    return new Message(JsonText.read(new ByteArrayInputStream(head)).fields(), blocks);
  }

  void write(DataOutputStream out) throws IOException {
    List<byte[]> all = new ArrayList<>(blocks);
    all.add(JsonText.of(head).getBytes(StandardCharsets.UTF_8));
    out.writeInt(all.size());
    for (byte[] block : all) {
      out.writeInt(block.length);
      out.write(block);
    }
  }

  Json get(String key) {
    return head.get(key);
  }

  byte[] block(Json position) {
    return blocks.get(position.integer());
  }

  Message with(String key, String text) {
    return with(key, text.getBytes(StandardCharsets.UTF_8));
  }

  Message with(String key, double[] numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(Double.BYTES, numbers.length));
    bytes.asDoubleBuffer().put(numbers);
    return with(key, bytes.array());
  }

  private Message with(String key, byte[] block) {
    head.put(key, blocks.size());
    blocks.add(block);
    return this;
  }

  Message noting(List<Notice> notices) {
    List<Json> all = new ArrayList<>(head.find("notices").map(Json::items).orElse(List.of()));
    notices.forEach(notice -> all.add(NoticeJson.saved(notice)));
    head.put("notices", new Json.Items(all));
    return this;
  }
}
