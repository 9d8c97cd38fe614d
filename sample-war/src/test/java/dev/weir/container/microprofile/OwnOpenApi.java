package dev.weir.container.microprofile;

import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.OASModelReader;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;

/** The application's own model reader and filter. */
public class OwnOpenApi implements OASModelReader, OASFilter {
  @Override
  public OpenAPI buildModel() {
    PathItem item = OASFactory.createPathItem().GET(OASFactory.createOperation());
    return OASFactory.createOpenAPI().paths(OASFactory.createPaths().addPathItem("/read", item));
  }

  @Override
  public Operation filterOperation(Operation operation) {
    return operation.summary("filtered");
  }
}
