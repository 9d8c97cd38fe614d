package dev.weir.internal.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      orders             | /orders/1     | /1
      /orders/           | /orders       | ''
      /                  | /orders       | /orders
      orders             | /orders-old   |
      {id}/lines         | /7/lines/2    | /2
      { id : \\d{2} }    | /42/x         | /x
      {id: \\d{2}}       | /421          |
      {all: .+}          | /a/b          | ''
      v{major}.{minor}   | /v1.2/x       | /x
      a%20b+c            | /a b+c/d      | /d
      100%               | /100%         | ''
      """)
  void aTemplateTakesWholeSegmentsFromTheStart(String template, String path, String rest) {
    assertThat(Template.of(template).rest(path)).isEqualTo(rest);
  }

  @Test
  void theMoreSpecificTemplateIsTriedFirst() {
    assertThat(List.of("orders/new", "orders/{a}-{b}", "orders/{id: \\d+}", "orders/{id}", "{any}"))
        .map(Template::of)
        .isSortedAccordingTo(Template.PRECEDENCE);
  }
}
