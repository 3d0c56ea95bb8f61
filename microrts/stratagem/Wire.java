package stratagem;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * The socket to the parent, which is this process's standard input, so nothing that is printed
 * can reach it. Messages are big-endian 32-bit words; bytes and text follow their length.
 */
final class Wire {
    static final int CHECK = 1;

    static final int CHECKED = 1;
    static final int DECIDE = 2;
    static final int FRAME = 3;
    static final int FINISHED = 4;
    static final int FORFEITED = 5;
    static final int ALIVE = 6;

    private final DataInputStream in =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.in);
    private final Message reused = new Message();

    int readInt() throws IOException {
        return in.readInt();
    }

    byte[] readBytes() throws IOException {
        byte[] bytes = new byte[readInt()];
        in.readFully(bytes);
        return bytes;
    }

    String readText() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    /** Starts a message on the thread that plays the games. */
    Message begin(int kind) {
        reused.buffer.clear();
        return reused.put(kind);
    }

    /** Starts a message on any other thread. */
    Message beginAside(int kind) {
        return new Message().put(kind);
    }

    final class Message {
        private ByteBuffer buffer = ByteBuffer.allocate(256);

        Message put(int word) {
            reserve(Integer.BYTES).putInt(word);
            return this;
        }

        Message putLong(long words) {
            reserve(Long.BYTES).putLong(words);
            return this;
        }

        Message put(String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            put(bytes.length).reserve(bytes.length).put(bytes);
            return this;
        }

        private ByteBuffer reserve(int bytes) {
            if (buffer.remaining() < bytes) {
                buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
            }
            return buffer;
        }

        void send() throws IOException {
            synchronized (out) {
                out.write(buffer.array(), 0, buffer.position());
            }
        }
    }
}
