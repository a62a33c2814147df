#include "protocol/client/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "book/games/move_list.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "protocol/client/check/rule.hpp"

namespace outflank::match {
namespace {

std::string_view grade_name(Grade grade) {
  constexpr std::array<std::string_view, 3> kNames{"ok", "advice", "FAIL"};
  return kNames[static_cast<std::size_t>(grade)];
}

Link link_for_check(const EngineSpec& spec, double timeout, const StopToken& stop) {
  try {
    return {spec, timeout, stop, nullptr};
  } catch (const EngineFault& fault) {
    throw cannot_start(spec, fault);
  }
}

}  // namespace

void expect(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw EngineFault(Fault::kProtocol, otherwise);
  }
}

Game game_before_a_pass() {
  return parse_move_list("f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7");
}

std::vector<Finding> check_engine(const EngineSpec& spec, double timeout, const StopToken& stop,
                                  const CheckProgress& progress) {
  if (spec.driver != Driver::kNBoard && spec.driver != Driver::kGtp) {
    throw Error(ErrorCode::kBadUsage, "only the protocols NBoard and GTP have rules to check");
  }
  const std::span<const Check> checks =
      spec.driver == Driver::kNBoard ? nboard_checks() : gtp_checks();
  std::vector<Finding> findings;
  for (const Check& check : checks) {
    Link link = link_for_check(spec, timeout, stop);
    Finding& finding = findings.emplace_back(Finding{std::string(check.rule)});
    try {
      check.run(link, timeout);
    } catch (const EngineFault& fault) {
      finding.grade = check.if_broken;
      finding.detail = fault.what();
      if (findings.size() == 1) {  // Without a greeting, no other rule can be tried.
        break;
      }
    }
    progress(findings.size(), checks.size());
  }
  return findings;
}

std::size_t count_departures(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, Grade::kDeparture, &Finding::grade);
}

std::string findings_text(const std::vector<Finding>& findings) {
  std::string text;
  for (const auto& [rule, grade, detail] : findings) {
    text += fmt::format("{:<8}{}\n", grade_name(grade), rule);
    if (grade != Grade::kOk) {
      text += fmt::format("{:<10}but it {}\n", "", detail);
    }
  }
  return text + fmt::format("\nRules tried: {}. Departures from the protocol: {}.\n",
                            findings.size(), count_departures(findings));
}

void to_json(Json& json, const Finding& finding) {
  json = {{"rule", finding.rule},
          {"result", lower_case(grade_name(finding.grade))},
          {"detail", finding.detail}};
}

std::string findings_json(const std::vector<Finding>& findings) {
  return json_line({{"departures", count_departures(findings)}, {"checks", findings}}) + '\n';
}

}  // namespace outflank::match
