package dev.weir.benchmarks.web;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves the endpoints. */
@ApplicationPath("api")
public class Api extends Application {}
