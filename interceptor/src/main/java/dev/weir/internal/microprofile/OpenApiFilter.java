package dev.weir.internal.microprofile;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.callbacks.Callback;
import org.eclipse.microprofile.openapi.models.headers.Header;
import org.eclipse.microprofile.openapi.models.links.Link;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.parameters.RequestBody;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;
import org.eclipse.microprofile.openapi.models.servers.Server;
import org.eclipse.microprofile.openapi.models.tags.Tag;

/** Lists the 429 of each limited operation, and stands in for the application's own filter. */
public final class OpenApiFilter implements OASFilter {
  private final OASFilter own =
      OpenApiSetting.outranked().map(OpenApiFilter::create).orElseGet(() -> new OASFilter() {});

  private record Entry(String method, String path, Operation operation) {
    void describe(OperationLimits limits) {
      RefusalResponse.addTo(operation, limits.policies(method, path), limits.settings());
    }
  }

  /**
   * WildFly builds the document before the application starts, when its limits are not yet known.
   * It serves these same operations afterwards, so they are completed then.
   */
  @Override
  public void filterOpenAPI(OpenAPI document) {
    List<Entry> entries = new ArrayList<>();
    if (document.getPaths() != null && document.getPaths().getPathItems() != null) {
      for (var item : document.getPaths().getPathItems().entrySet()) {
        item.getValue()
            .getOperations()
            .forEach((method, it) -> entries.add(new Entry(method.name(), item.getKey(), it)));
      }
    }
    OperationLimits.whenKnown(limits -> entries.forEach(entry -> entry.describe(limits)));
    own.filterOpenAPI(document);
  }

  private static OASFilter create(String className) {
    try {
      return Class.forName(className).asSubclass(OASFilter.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "mp.openapi.filter names "
              + className
              + ", expected a public class with a public constructor that has no parameters",
          e);
    }
  }

  @Override
  public PathItem filterPathItem(PathItem element) {
    return own.filterPathItem(element);
  }

  @Override
  public Operation filterOperation(Operation element) {
    return own.filterOperation(element);
  }

  @Override
  public Parameter filterParameter(Parameter element) {
    return own.filterParameter(element);
  }

  @Override
  public Header filterHeader(Header element) {
    return own.filterHeader(element);
  }

  @Override
  public RequestBody filterRequestBody(RequestBody element) {
    return own.filterRequestBody(element);
  }

  @Override
  public APIResponse filterAPIResponse(APIResponse element) {
    return own.filterAPIResponse(element);
  }

  @Override
  public Schema filterSchema(Schema element) {
    return own.filterSchema(element);
  }

  @Override
  public SecurityScheme filterSecurityScheme(SecurityScheme element) {
    return own.filterSecurityScheme(element);
  }

  @Override
  public Server filterServer(Server element) {
    return own.filterServer(element);
  }

  @Override
  public Tag filterTag(Tag element) {
    return own.filterTag(element);
  }

  @Override
  public Link filterLink(Link element) {
    return own.filterLink(element);
  }

  @Override
  public Callback filterCallback(Callback element) {
    return own.filterCallback(element);
  }
}
