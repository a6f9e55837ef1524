package jsonload.sandbox;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The same results in a NiFi whose zone is not UTC and whose locale lowers I to a dotless ı. */
class NeighboursAbroadTest extends NeighboursTest {
    private static Server abroad;

    @BeforeAll
    static void start() throws Exception {
        abroad =
                Server.started("abroad", "-Duser.timezone=America/St_Johns", "-Duser.language=tr", "-Duser.country=TR");
    }

    @AfterAll
    static void stop() {
        abroad.close();
    }

    @Override
    Server server() {
        return abroad;
    }
}
