// Swagger UI, on the API's reference page. Its own script has run by now.

const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

swaggerUi({
  url: "/api/v1/openapi.json",
  dom_id: "#reference",
  // Otherwise it would send the document's address to a validator on the internet.
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  // Colouring a page of 1,000 rows takes seconds.
  syntaxHighlight: false,
});
