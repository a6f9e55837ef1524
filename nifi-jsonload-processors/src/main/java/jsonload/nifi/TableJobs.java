package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.table.Connections;
import jsonload.writing.table.Outcome;
import jsonload.writing.table.Retention;
import jsonload.writing.table.RunningLoads;
import jsonload.writing.table.TableLoader;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.exception.FlowFileAccessException;

/** Loads the jobs of one session, those for one connection together, and settles each of them. */
final class TableJobs {
    /**
     * The connections that a pool gives for some attributes.
     *
     * @param place tells the tables that they lead to
     */
    private record Route(WatchedAttributes attributes, Object place) {}

    private record Group(Route route, List<TableJob> jobs) {
        /** It can tell only once the pool has been asked. */
        boolean isOfOneRoute() {
            for (TableJob job : jobs) {
                if (!route.attributes.looksLike(job.job.input)) {
                    return false;
                }
            }
            return true;
        }
    }

    private final DBCPService pool;
    private final RunningLoads running;
    private final Retention retention;

    /** The fault that may pass, for each place that has had one. Later jobs for it must not overtake those that are to be tried again. */
    private final Map<Object, RuntimeException> faults = new HashMap<>();

    private boolean hasStored;

    TableJobs(DBCPService pool, RunningLoads running, Retention retention) {
        this.retention = retention;
        this.pool = pool;
        this.running = running;
    }

    void run(List<TableJob> jobs) {
        if (jobs.isEmpty()) {
            return;
        }
        // Most pools read no attribute, so the first connection mostly serves all the jobs.
        Group all = new Group(new Route(attributesOf(jobs.getFirst()), this), jobs);
        load(all);
        for (Group group : all.isOfOneRoute() ? List.of(all) : groupsOf(jobs)) {
            if (group != all && !faults.containsKey(group.route.place)) {
                load(group);
            }
            for (TableJob job : group.jobs) {
                if (!job.isSettled()) {
                    job.settle(new Outcome.Failed(requireNonNull(faults.get(group.route.place))), "");
                }
            }
        }
    }

    private static WatchedAttributes attributesOf(TableJob job) {
        return new WatchedAttributes(job.job.input.getAttributes());
    }

    /** A job joins an earlier group unless a job in between may be for the same tables. */
    private List<Group> groupsOf(List<TableJob> jobs) {
        boolean namesSchemas = jobs.stream().anyMatch(job -> job.input.table().schema() != null);
        List<Route> routes = new ArrayList<>();
        List<Group> groups = new ArrayList<>();
        Map<Object, Group> latest = new HashMap<>();
        for (TableJob job : jobs) {
            Route route = routeOf(job, routes, namesSchemas);
            Group group = latest.get(route.place);
            if (group == null || group.route != route) {
                group = new Group(route, new ArrayList<>());
                groups.add(group);
                latest.put(route.place, group);
            }
            group.jobs.add(job);
        }
        return groups;
    }

    /** Asks the pool, unless one of the known routes is the job's. */
    private Route routeOf(TableJob job, List<Route> known, boolean namesSchemas) {
        for (Route route : known) {
            if (route.attributes.looksLike(job.job.input)) {
                return route;
            }
        }
        WatchedAttributes attributes = attributesOf(job);
        Object place;
        try (Database database = Connections.open(() -> pool.getConnection(attributes))) {
            place = database.address() + (namesSchemas ? "" : " " + database.defaultSchema());
        } catch (RuntimeException e) {
            place = e;
            faults.put(place, e);
        }
        known.add(new Route(attributes, place));
        return known.getLast();
    }

    /** The first try, with all the jobs, does nothing if the pool turns out to tell them apart. */
    private void load(Group group) {
        try (RunningLoads.Running load = running.start()) {
            Database database = load.open(() -> pool.getConnection(group.route.attributes));
            if (group.route.place == this && !group.isOfOneRoute()) {
                return;
            }
            String address = database.address();
            new TableLoader(database, retention)
                    .load(group.jobs.stream().map(job -> job.input).toList(), (outcome, index) -> {
                        hasStored |= outcome instanceof Outcome.Loaded;
                        group.jobs.get(index).settle(outcome, address);
                    });
        } catch (FlowFileAccessException e) {
            if (!hasStored) {
                throw e;
            }
            // Rolling back the session would load the committed FlowFiles once more.
            faults.put(group.route.place, new DatabaseFailure("NiFi's repository has failed: " + Summary.of(e), true));
        } catch (RuntimeException e) {
            faults.put(group.route.place, e);
        }
    }
}
