package dev.weir.nodes;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves {@link Probes} without the shop. */
@ApplicationPath("api")
public class PlainApplication extends Application {}
