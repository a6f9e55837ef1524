package jsonload.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.Predicate;

/** Passes connections on to a port of the loopback address, and cuts one when it is told to. */
public final class CuttingProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int target;

    /** Is asked for each piece that a client sends. When it says yes, the server still gets the piece, but the client no answer. */
    public volatile Predicate<String> cutsAfter = sent -> false;

    public CuttingProxy(int target) throws IOException {
        this.target = target;
        Thread.ofVirtual().start(this::accept);
    }

    public int port() {
        return server.getLocalPort();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                Socket database = new Socket(InetAddress.getLoopbackAddress(), target);
                client.setTcpNoDelay(true);
                database.setTcpNoDelay(true);
                Thread.ofVirtual().start(() -> pass(client, database, sent -> cutsAfter.test(sent)));
                Thread.ofVirtual().start(() -> pass(database, client, sent -> false));
            }
        } catch (IOException closed) {
            return;
        }
    }

    private static void pass(Socket from, Socket to, Predicate<String> cuts) {
        try (from;
                to) {
            byte[] buffer = new byte[8192];
            for (int count = from.getInputStream().read(buffer);
                    count > 0;
                    count = from.getInputStream().read(buffer)) {
                if (cuts.test(new String(buffer, 0, count, ISO_8859_1))) {
                    from.close();
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException closed) {
            return;
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
