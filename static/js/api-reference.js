// Starts Swagger UI on the API's reference page. The page loads Swagger's bundle first.

const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

swaggerUi({
  url: "/api/v1/openapi.json",
  dom_id: "#reference",
  // By default Swagger sends the document's URL to a validator on the internet.
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  // Highlighting a response of 1,000 rows takes seconds.
  syntaxHighlight: false,
});
