#include "studio/session.h"

#include "base/cancellation.h"
#include "base/json.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/text.h"
#include "recipe/document.h"
#include "recipe/edit_recipe.h"
#include "recipe/load_recipe.h"
#include "studio/pick.h"
#include "studio/studio_page.h"

namespace shatter {
namespace {

constexpr std::chrono::seconds longest_wait{20};
constexpr std::size_t most_seeds = 16;
constexpr std::size_t most_changes = 200;
constexpr const char* json_type = "application/json";

HttpReply json_reply(const Value& value, int status = 200) {
  return {status, json_type, to_json(value)};
}

HttpReply not_found() { return {.status = 404, .body = "There is nothing here.\n"}; }

std::string query_text(const HttpRequest& request, const std::string& name) {
  const auto found = request.query.find(name);
  return found == request.query.end() ? "" : found->second;
}

Vec3 posted_vector(const Value& list) {
  return {list.at(std::size_t{0}).number(), list.at(1).number(), list.at(2).number()};
}

/// Null while the text is not TOML, which the baker will explain.
Value written_values(const std::string& text) {
  try {
    return parse_document(text, "").root;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

StudioSession::StudioSession(StudioOptions options)
    : options_(std::move(options)),
      recipe_(options_.input, options_.overrides),
      baker_(recipe_.path(), options_.threads, [this] {
        const std::lock_guard lock(mutex_);
        tell();
      }) {
  const std::lock_guard lock(mutex_);
  publish_recipe();
}

HttpReply StudioSession::answer(const HttpRequest& request) {
  try {
    if (request.method == "GET") return fetch(request);
    return post(request.path,
                parse_json(request.body.empty() ? "{}" : request.body, "the request"));
  } catch (const Error& error) {
    return json_reply(Value::table({{"error", error.what()}}), 400);
  }
}

void StudioSession::watch_files() {
  baker_.watch_inputs();
  const std::lock_guard lock(mutex_);
  if (recipe_.watch_disk()) publish_recipe();
}

void StudioSession::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  tell();
}

bool StudioSession::has_unsaved_edits() {
  const std::lock_guard lock(mutex_);
  return recipe_.has_edits();
}

HttpReply StudioSession::fetch(const HttpRequest& request) {
  if (request.path == "/") return studio_page();
  if (request.path == "/state") {
    const std::int64_t known = parse_integer(query_text(request, "after")).value_or(0);
    std::unique_lock lock(mutex_);
    news_.wait_for(lock, longest_wait, [&] { return version_ != known || closed_; });
    return json_reply(state());
  }
  const BakerStatus status = baker_.status();
  if (request.path == "/bake" && status.bake) {
    const ShownBake& bake = *status.bake;
    const bool has_model = query_text(request, "model") == bake.model_id;
    return {200, json_type,
            fmt::format(R"({{"number": {}, "model_id": "{}", "model": {}, "motion": {}}})",
                        status.shown, bake.model_id,
                        has_model ? "null" : std::string_view(*bake.model), bake.motion)};
  }
  if (request.path == "/seed") {
    const auto picture =
        status.seed_pictures.find(parse_integer(query_text(request, "seed")).value_or(-1));
    // An edit may have come between the news of a picture and the request for it.
    if (picture == status.seed_pictures.end()) return {.status = 204};
    return {200, "image/png", picture->second};
  }
  return not_found();
}

HttpReply StudioSession::post(const std::string& path, const Value& body) {
  if (path == "/export") return export_bake();
  if (path == "/pick") {
    const std::shared_ptr<const ShownBake> bake = baker_.status().bake;
    if (!bake || !bake->solid) return json_reply({});
    return json_reply(pick_object(bake->solid->mesh, posted_vector(body.at("origin")),
                                  posted_vector(body.at("direction"))));
  }
  const std::lock_guard lock(mutex_);
  if (path == "/seeds") {
    std::vector<std::uint64_t> seeds;
    for (const Value& seed : body.at("seeds").items()) seeds.push_back(seed.integer());
    if (seeds.size() > most_seeds) fail(ErrorKind::request, "the most seeds is {}", most_seeds);
    baker_.want_seeds(std::move(seeds));
  } else if (!change_recipe(path, body)) {
    return not_found();
  }
  publish_recipe();
  return json_reply(state());
}

bool StudioSession::change_recipe(const std::string& path, const Value& body) {
  if (path == "/edit") {
    const Value::List& changes = body.at("changes").items();
    if (changes.size() > most_changes)
      fail(ErrorKind::request, "the most changes is {}", most_changes);
    std::string bytes = recipe_.bytes();
    for (const Value& change : changes) {
      bytes = edited_recipe(std::move(bytes), recipe_.path(), change.at("key").text(),
                            change.at("value"));
    }
    recipe_.change(std::move(bytes));
  } else if (path == "/text") {
    recipe_.change_text(body.at("text").text());
  } else if (path == "/undo") {
    recipe_.undo();
  } else if (path == "/redo") {
    recipe_.redo();
  } else if (path == "/reload") {
    recipe_.take_from_disk();
  } else if (path == "/save") {
    const Value* overwrite = body.find("overwrite");
    recipe_.save(overwrite != nullptr && overwrite->boolean());
  } else {
    return false;
  }
  return true;
}

/// Saves, and then does just what `shatter bake` does, with nothing kept from the page's bakes.
HttpReply StudioSession::export_bake() {
  const std::lock_guard one_at_a_time(export_mutex_);
  InputFiles inputs;
  {
    const std::lock_guard lock(mutex_);
    const bool is_saved = recipe_.save(false);
    publish_recipe();
    if (!is_saved) {
      fail(ErrorKind::request, "{} has changed on disk; choose which version to keep first",
           recipe_.path());
    }
  }
  const auto set_progress = [&](Value progress) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(export_progress_, std::move(progress)) != export_progress_) tell();
  };
  const auto announce = [&](std::string_view stage, double fraction) {
    set_progress(Value::table({{"stage", stage}, {"fraction", std::floor(fraction * 20) / 20}}));
  };
  Value report;
  try {
    with_threads(options_.threads, [&] {
      const CancellationScope scope(&closed_);
      Warnings warnings;
      const Job job{load_recipe(inputs, recipe_.path()), options_.folder, inputs, warnings,
                    announce};
      Product product = make_bake(job);
      publish(job, product, [&] { return closed_.load(); });
      report = Value::table({{"folder", identity_of(job.folder)}, {"warnings", warnings}});
      for (const OutputFile& file : product.files) report["files"].push_back(file.name);
    });
  } catch (...) {
    set_progress({});
    throw;
  }
  set_progress({});
  return json_reply(report);
}

Value StudioSession::state() {
  const BakerStatus status = baker_.status();
  const std::string text = decode_text(recipe_.bytes());
  const bool is_baking = status.finished != status.asked;
  Value seeds = Value::list();
  for (const auto& [seed, png] : status.seed_pictures) {
    seeds.push_back(Value::table({{"seed", seed}, {"failed", png.empty()}}));
  }
  return Value::table({
      {"version", version_},
      {"path", recipe_.path()},
      {"folder", options_.folder},
      {"text", text},
      {"values", written_values(text)},
      {"resolved", status.resolved},
      {"saved", recipe_.is_saved()},
      {"conflict", recipe_.has_conflict()},
      {"can_undo", recipe_.can_undo()},
      {"can_redo", recipe_.can_redo()},
      {"baking", is_baking ? Value::table({{"stage", status.stage}, {"fraction", status.fraction}})
                           : Value()},
      {"exporting", export_progress_},
      {"error", is_baking ? "" : status.error},
      {"bake", status.shown},
      {"seed_set", status.seed_set},
      {"seeds", std::move(seeds)},
  });
}

void StudioSession::publish_recipe() {
  if (baked_bytes_ != recipe_.bytes())
    baker_.bake(decode_text(baked_bytes_.emplace(recipe_.bytes())));
  tell();
}

void StudioSession::tell() {
  ++version_;
  news_.notify_all();
}

}  // namespace shatter
