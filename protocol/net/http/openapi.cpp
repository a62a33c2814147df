// Completes openapi.json, the description of the HTTP interface. The tests hold it to the real
// replies.
#include <nlohmann/json.hpp>

#include "embedded/openapi.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/search_options.hpp"
#include "protocol/json/version.hpp"
#include "protocol/net/http/routes.hpp"

namespace outflank::http {
namespace {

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

// A URL gives moves as text, a window as "-2,4", and a clock as JSON.
nlohmann::json url_parameter(const std::string& name, const nlohmann::json& schema) {
  nlohmann::json parameter{{"name", name}, {"in", "query"}};
  if (name == "clock") {
    parameter["content"]["application/json"]["schema"] = schema;
  } else if (name.ends_with("moves")) {
    parameter["schema"] = {{"type", "string"}, {"description", schema.at("description")}};
  } else {
    parameter["schema"] = schema;
    parameter["explode"] = false;
  }
  return parameter;
}

// Every action takes the same request or a list of them, fails in the same ways, and can stream.
// GET mirrors POST.
void complete_action(nlohmann::json& operations, const nlohmann::json& common,
                     const nlohmann::json& request) {
  nlohmann::json& post = operations["post"];
  post.update(common, true);
  nlohmann::json get = post;
  get.erase("requestBody");
  get["operationId"] = post["operationId"].get<std::string>() + "ByQuery";
  for (const auto& [name, schema] : request.at("properties").items()) {
    get["parameters"].push_back(url_parameter(name, schema));
  }
  get["responses"]["204"] = {{"description", "An EventSource has had its final reply already"}};
  nlohmann::json& reply = post["responses"]["200"]["content"]["application/json"]["schema"];
  reply = {{"oneOf", {reply, {{"$ref", "#/components/schemas/BatchReply"}}}}};
  operations["get"] = get;
}

// Fills in what follows from the rest: a request takes the search options, a reply repeats its
// best line, a game and a review have the same details, and every failure has the same body.
std::string complete_openapi() {
  nlohmann::json document = nlohmann::json::parse(embedded::openapi());
  document["info"]["version"] = version();

  nlohmann::json& schemas = document["components"]["schemas"];
  Query query;
  for (const Setting& option : query_settings(query, 0)) {
    schemas["Request"]["properties"][option.name] = option_schema(option);
  }
  schemas["Batch"]["maxItems"] = kMaxBatchRequests;
  schemas["Reply"]["properties"].update(schemas["Line"]["properties"]);
  schemas["GamePosition"]["properties"].update(schemas["Position"]["properties"]);
  schemas["GamePosition"]["properties"].erase("id");
  schemas["Game"]["properties"].update(document["x-every-game"]);
  schemas["Review"]["properties"].update(document["x-every-game"]);

  for (nlohmann::json& path : document["paths"]) {
    if (path.contains("post")) {
      complete_action(path, document["x-every-action"], schemas["Request"]);
    }
    for (nlohmann::json& operation : path) {
      for (auto&& [status, response] : operation["responses"].items()) {
        if (status >= "400") {
          response["content"]["application/json"]["schema"]["$ref"] = "#/components/schemas/Error";
        }
      }
    }
  }
  document.erase("x-every-action");
  document.erase("x-every-game");
  return document.dump(1) + '\n';
}

}  // namespace

std::string openapi_document() {
  static const std::string document = complete_openapi();
  return document;
}

}  // namespace outflank::http
