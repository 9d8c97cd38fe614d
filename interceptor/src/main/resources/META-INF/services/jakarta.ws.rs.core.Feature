dev.weir.internal.rest.LimitsFeature
