// The description of the HTTP interface. The tests hold it to the real replies.
#include <nlohmann/json.hpp>

#include "protocol/json/search_options.hpp"
#include "protocol/json/version.hpp"
#include "protocol/net/http/routes.hpp"

namespace outflank::http {
namespace {

constexpr std::string_view kOpenApi = R"json({
"openapi": "3.1.0",
"info": {"title": "Outflank", "description": "Othello analysis: a position in, its best moves out."},
"security": [{}, {"token": []}],
"paths": {
  "/v1/analyse": {
    "post": {
      "operationId": "analyse", "summary": "Find the best moves of a position",
      "requestBody": {"required": true, "content": {"application/json": {
        "schema": {"$ref": "#/components/schemas/Request"},
        "example": {"moves": "f5d6c3", "depth": 8, "multipv": 3}}}},
      "responses": {
        "200": {"description": "The analysis", "content": {"application/json": {
          "schema": {"$ref": "#/components/schemas/Reply"}}}},
        "400": {"description": "Bad input"},
        "401": {"description": "No valid token"},
        "403": {"description": "Sent by a site or to a host name that is not allowed"},
        "413": {"description": "The body is too large"},
        "431": {"description": "The header is too large"},
        "503": {"description": "Busy",
                "headers": {"Retry-After": {"schema": {"type": "integer"}}}}}}},
  "/healthz": {"get": {
    "operationId": "health", "summary": "Whether the server is up", "security": [],
    "responses": {"200": {"description": "It is", "content": {"application/json": {"schema": {
      "type": "object", "required": ["status"], "properties": {"status": {"enum": ["ok"]}}}}}}}}},
  "/metrics": {"get": {
    "operationId": "metrics", "summary": "Counters and gauges for Prometheus",
    "responses": {
      "200": {"description": "The text format",
              "content": {"text/plain": {"schema": {"type": "string"}}}},
      "401": {"description": "No valid token"}}}},
  "/openapi.json": {"get": {
    "operationId": "openapi", "summary": "This description",
    "responses": {
      "200": {"description": "OpenAPI 3.1",
              "content": {"application/json": {"schema": {"type": "object"}}}},
      "401": {"description": "No valid token"}}}}},
"components": {
  "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
  "schemas": {
    "Id": {"type": ["string", "number", "boolean", "null"], "description": "Echoed in the reply"},
    "Move": {"type": "string", "pattern": "^([a-h][1-8]|pass)$"},
    "Request": {
      "type": "object", "additionalProperties": false,
      "anyOf": [{"required": ["board"]}, {"required": ["moves"]}],
      "properties": {
        "id": {"$ref": "#/components/schemas/Id"},
        "action": {"type": "string", "enum": ["analyse"]},
        "board": {"type": "string",
                  "description": "64 cells of X, O and - from a1 to h8, a blank, the side to move"},
        "moves": {"type": ["string", "array"], "items": {"type": "string"},
                  "description": "Played from the board, or else from the start"},
        "root_moves": {"type": ["string", "array"], "items": {"type": "string"},
                       "description": "Search only these moves"},
        "window": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2,
                   "description": "Solve, but only place the score within these two bounds"},
        "book": {"type": "boolean", "description": "False to search a book position"},
        "progress": {"type": "boolean", "description": "No effect over HTTP"}}},
    "Line": {
      "type": "object", "required": ["move", "score", "kind", "depth", "pv"],
      "properties": {
        "move": {"anyOf": [{"$ref": "#/components/schemas/Move"}, {"type": "null"}],
                 "description": "Null if the game is over"},
        "score": {"type": "number", "description": "Discs, for the side to move"},
        "kind": {"type": "string", "enum": ["book", "estimate", "wld", "exact"]},
        "depth": {"type": "integer"},
        "pv": {"type": "array", "items": {"$ref": "#/components/schemas/Move"}},
        "confidence": {"type": "integer",
                       "description": "Percent, if the search reached the end of the game"}}},
    "Reply": {
      "type": "object",
      "required": ["id", "side", "move", "score", "kind", "depth", "pv", "nodes", "leaves",
                   "seconds", "stopped", "lines"],
      "properties": {
        "id": {"$ref": "#/components/schemas/Id"},
        "side": {"type": "string", "enum": ["black", "white"]},
        "nodes": {"type": "integer"},
        "leaves": {"type": "integer"},
        "seconds": {"type": "number"},
        "stopped": {"type": "boolean", "description": "Time or nodes ended the search"},
        "bounds": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2,
                   "description": "The lowest and highest score that the proof so far allows"},
        "lines": {"type": "array", "items": {"$ref": "#/components/schemas/Line"}}}},
    "Error": {
      "type": "object", "required": ["id", "error"],
      "properties": {
        "id": {"$ref": "#/components/schemas/Id"},
        "error": {"type": "object", "required": ["code", "message"],
                  "properties": {"code": {"type": "string"}, "message": {"type": "string"}}}}}}}
})json";

nlohmann::json option_schema(const Setting& option) {
  nlohmann::json schema{{"description", option.help}};
  if (option.type() == Setting::Type::kText) {
    schema["type"] = "string";
    schema["examples"] = option.choices;
  } else {
    schema["type"] = option.type() == Setting::Type::kInteger ? "integer" : "number";
    schema["minimum"] = static_cast<std::int64_t>(option.low);
    if (option.high != Setting{}.high) {
      schema["maximum"] = static_cast<std::int64_t>(option.high);
    }
  }
  if (option.name == "skill" || option.name == "preset") {
    schema["type"] = nlohmann::json::array({schema["type"], "null"});
    schema["description"] = option.help + ". Null asks for full strength";
  }
  return schema;
}

// Fills in what follows from the rest: a request takes the search options, a reply repeats its
// best line, every failure has the same body, and GET mirrors POST.
std::string complete_openapi() {
  nlohmann::json document = nlohmann::json::parse(kOpenApi);
  document["info"]["version"] = version();

  nlohmann::json& schemas = document["components"]["schemas"];
  Query query;
  for (const Setting& option : query_settings(query, 0)) {
    schemas["Request"]["properties"][option.name] = option_schema(option);
  }
  schemas["Reply"]["properties"].update(schemas["Line"]["properties"]);

  for (nlohmann::json& path : document["paths"]) {
    for (nlohmann::json& response : path.front()["responses"]) {
      if (!response.contains("content")) {
        response["content"]["application/json"]["schema"]["$ref"] = "#/components/schemas/Error";
      }
    }
  }

  nlohmann::json& operations = document["paths"]["/v1/analyse"];
  nlohmann::json get = operations["post"];
  get.erase("requestBody");
  get["operationId"] = "analyseByQuery";
  for (const auto& [name, schema] : schemas["Request"]["properties"].items()) {
    const nlohmann::json as_text{{"type", "string"}};
    get["parameters"].push_back(
        {{"name", name}, {"in", "query"}, {"schema", schema.contains("items") ? as_text : schema}});
  }
  operations["get"] = get;
  return document.dump(1) + '\n';
}

}  // namespace

std::string openapi_document() {
  static const std::string document = complete_openapi();
  return document;
}

}  // namespace outflank::http
