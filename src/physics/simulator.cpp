#include "physics/simulator.h"

#include <fmt/core.h>

#include <algorithm>

#include "physics/breaking/breaker.h"
#include "physics/breaking/loads.h"
#include "physics/endings.h"
#include "physics/forces/forces.h"
#include "physics/forces/hold.h"
#include "physics/motion_check.h"
#include "physics/props.h"
#include "physics/recording.h"
#include "physics/timeline.h"

namespace shatter {
namespace {

// As shares of a typical shard's size: how far a body may drop from rest in a step, which keeps
// piles firm, and how far it may travel.
constexpr double drop_in_a_step = 0.005;
constexpr double travel_in_a_step = 0.6;

/// Of its thickness, for a link of a chain. When the chain snaps taut it stops within a step.
constexpr double travel_of_a_link = 0.1;

/// One in this many may go faster than that. A few strays must not slow the whole field.
constexpr std::size_t shards_for_a_stray = 40;

constexpr double shortest_step_share = 1.0 / 8;  ///< Speed alone shortens a step no more than this.
constexpr int most_steps_in_a_frame = 1024;

/// At least, for shards up to a metre: two in a usual frame, so that no bounce falls between
/// frames.
constexpr double steps_in_a_second = 120;

/// Stock Bullet does not look ahead, so it needs shorter steps.
constexpr double stock_step_division = 2;

/// Under a heavy load, the light links of a chain would otherwise jump through each other.
constexpr double strained_step_division = 8;

constexpr double sunk_share = 0.01;  ///< Of the model's size: any less below the ground is unseen.
constexpr double suspect_size = 30;  ///< m. A larger model is more often in other units.

/// Each break changes the contacts, and those may break more. The rest waits for the next step.
constexpr int most_breaks_in_a_step = 4;

// These keep the motion apart from the patterns, which draw from the same seed.
constexpr std::uint64_t bond_stream = 0x626f6e64;
constexpr std::uint64_t crush_stream = 0x6372757368;
constexpr std::uint64_t spray_stream = 0x7370726179;

WorldSettings world_settings(const SimulationOptions& options, const ModelFacts& model) {
  const Substance& substance = model.substance;
  return {.gravity = options.gravity,
          .friction = substance.friction,
          .restitution = substance.restitution,
          .loose_friction = options.loose_friction,
          .stock_bullet = options.contacts == ContactPath::bullet,
          .origin = model.centre,
          .unit_length = model.typical.size,
          .unit_mass = model.typical.volume * substance.density};
}

}  // namespace

class Simulator::Stage {
 public:
  Stage(const Fracture& fracture, const SimulationOptions& options, std::uint64_t seed,
        bool wants_impacts, Warnings& warnings)
      : fracture_(fracture),
        timeline_(options, model_facts(fracture)),
        options_(timeline_.options()),
        warnings_(warnings),
        wants_impacts_(wants_impacts),
        model_(model_facts(fracture)),
        world_(world_settings(options, model_)),
        events_(options.time_scale),
        props_(world_, options_, model_),
        chunks_(world_, fracture, options, model_, Random(seed).fork(bond_stream), warnings),
        forces_(world_, chunks_, events_, options_, model_, seed),
        joints_(world_, chunks_, events_, options, warnings),
        loads_(world_, chunks_, joints_, events_, options.bonds, Random(seed).fork(crush_stream)),
        breaker_(world_, chunks_, events_, loads_.objects(), options, model_,
                 Random(seed).fork(spray_stream)),
        hold_(world_, chunks_, options, model_),
        recording_(world_, chunks_),
        check_(world_, chunks_, props_) {
    props_.launch();
    end_frame();
  }

  [[nodiscard]] int frame() const { return recording_.frame_count(); }
  [[nodiscard]] bool finished() const { return timeline_.finished(); }

  std::vector<Blow> advance() {
    const double end = frame() * frame_seconds();
    while (world_.time() < end - same_time) {
      if (searches_ == 0) {
        const std::vector<Hit> blasted = forces_.cutting_hits(frame());
        if (!blasted.empty()) {
          if (std::vector<Blow> blows = breaker_.plan_cuts(blasted); !blows.empty()) return blows;
        }
        begin_step(end);
      }
      std::vector<Blow> blows = search_and_break();
      if (!blows.empty()) return blows;
      world_.end_step(breaker_.least_speed());
      joints_.follow(step_, frame());
      searches_ = 0;
    }
    end_frame();
    return {};
  }

  void follow_cut(std::span<const Index> parents) {
    breaker_.follow_cut(parents, frame());
    joints_.follow_cut(parents);
    loads_.follow_cut();
    check_.follow_cut(parents);
    // The step was chosen for larger shards. In one that long, each new one could reach hundreds.
    const double longest = std::max(longest_step(), frame_seconds() / most_steps_in_a_frame);
    if (step_ > longest) world_.shorten_step(step_ /= std::ceil(step_ / longest));
  }

  Motion finish() {
    Motion result;
    Tracks& tracks = result.tracks;
    tracks = recording_.tracks(
        options_.stages.empty() ? clip_length(options_, recording_.last_motion()) : frame());
    tracks.clips = timeline_.clips();
    tracks.fps = options_.fps;
    tracks.ground = ground_height(options_.ground, model_);
    shrink_as_asked(tracks, fracture_, options_, warnings_);
    if (!options_.keep_within) warn_of_far_crumbs(tracks, fracture_, warnings_);
    result.stragglers = find_stragglers(tracks);
    result.events = events_.finish((tracks.frame_count - 1.0) / tracks.fps);
    result.hulls = chunks_.take_hulls();
    props_.finish(*fracture_.solid, tracks.frame_count, result, warnings_);
    forces_.report(warnings_);
    breaker_.report(warnings_);
    hold_.report(warnings_);
    check_.finish(result, warnings_);
    report(result);
    return result;
  }

 private:
  [[nodiscard]] double frame_seconds() const { return options_.time_scale / options_.fps; }

  [[nodiscard]] double step_for_links() const {
    double step = infinity;
    for (const RigidBody& body : world_.bodies()) {
      if (body.wire == infinity || !body.yields()) continue;
      if (forces_.starts(world_.time())) return 0;  // There is no telling how fast it will be.
      const double speed = length(body.velocity) + length(body.spin) * body.reach;
      if (speed > 0) step = std::min(step, travel_of_a_link * body.wire / speed);
    }
    return step;
  }

  [[nodiscard]] double longest_step() const {
    std::vector<double> speeds;
    for (const RigidBody& body : world_.bodies()) {
      if (!body.moves()) continue;
      const double swing = length_squared(body.spin) * body.reach * body.reach;
      speeds.push_back(body.rounding > 0 ? 0 : length_squared(body.velocity) + swing);
    }
    const auto pace =
        speeds.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(
                             chunks_.shard_count() / shards_for_a_stray, speeds.size()));
    std::nth_element(speeds.begin(), pace, speeds.end(), std::greater<>());
    const double fastest = speeds.empty() ? -1 : pace == speeds.end() ? 0 : *pace;
    const double size = chunks_.typical().size;
    const double pull = length(options_.gravity);
    const double calm = std::min(pull > 0 ? std::sqrt(2 * drop_in_a_step * size / pull) : infinity,
                                 std::max(1.0, std::sqrt(size)) / steps_in_a_second);
    double step = calm;
    if (fastest > 0) {
      step = std::clamp(travel_in_a_step * size / std::sqrt(fastest), shortest_step_share * calm,
                        calm);
    }
    step = std::min(step, std::max(step_for_links(), shortest_step_share * calm));
    if (world_.is_strained()) step = std::min(step, calm / strained_step_division);
    // While nothing moves, steps are only there to notice when something is to start.
    if (fastest < 0 && !forces_.acts(world_.time()) && !options_.hold.enabled) {
      step = std::max(step, 1.0 / steps_in_a_second);
    }
    if (options_.contacts == ContactPath::bullet) step = std::min(step, calm) / stock_step_division;
    return std::min({step, props_.longest_step(), frame_seconds() / options_.substeps.value_or(1)});
  }

  void begin_step(double frame_end) {
    const double now = world_.time();
    props_.launch();
    breaker_.break_jammed(step_, frame());
    loads_.break_overloaded(step_, frame());
    const double next_release = chunks_.release_anchors();
    breaker_.break_jolted(step_, frame());
    const double left =
        std::min({frame_end, forces_.next_start(now), props_.next_launch(), next_release}) - now;
    const double longest = std::max(longest_step(), frame_seconds() / most_steps_in_a_frame);
    step_ = left / std::max(1.0, std::ceil(left / longest - 1e-6));
    props_.drive(step_);
    forces_.apply(step_, frame());
    hold_.release();
    world_.begin_step(step_);
  }

  std::vector<Blow> search_and_break() {
    const double audible = wants_impacts_ ? impact_speed() : infinity;
    while (true) {
      joints_.tie(step_);
      world_.find_contacts();
      props_.watch(chunks_, step_);
      const double least = std::min(audible, breaker_.least_speed());
      if (++searches_ > most_breaks_in_a_step || least == infinity) return {};
      const std::vector<Hit> hits = world_.hits(least);
      if (searches_ == 1) log_impact(hits, audible);
      if (!breaker_.break_bonds(hits, frame())) return breaker_.plan_cuts(hits);
    }
  }

  /// That of a drop by half a shard.
  [[nodiscard]] double impact_speed() const {
    return std::sqrt(world_.settings().pull() * chunks_.typical().size);
  }

  void log_impact(std::span<const Hit> hits, double audible) {
    const Hit* loudest = nullptr;
    for (const Hit& hit : hits) {
      const bool has_shard =
          !chunks_.shards_of(hit.bodies[0]).empty() || !chunks_.shards_of(hit.bodies[1]).empty();
      if (hit.speed < audible || !has_shard) continue;
      if (loudest == nullptr || hit.impulse() > loudest->impulse()) loudest = &hit;
    }
    if (loudest == nullptr) return;
    Event event{EventType::impact, world_.time(), loudest->at, loudest->impulse(), loudest->speed};
    for (const Hit& side : {*loudest, loudest->swapped()}) {
      if (!chunks_.shards_of(side.bodies[0]).empty())
        event.shards.push_back(chunks_.shard_hit(side));
    }
    events_.add(std::move(event));
  }

  void end_frame() {
    world_.clear_planes();
    check_.measure(frame());
    recording_.record();
    props_.record();
    if (timeline_.after_frame(frame() - 1, recording_.last_motion(), world_, warnings_)) {
      forces_.reschedule(options_);
    }
  }

  void report(const Motion& result) {
    const std::optional<double>& ground = result.tracks.ground;
    if (ground && *ground > model_.bounds.min.y + sunk_share * model_.bounds.size()) {
      warnings_.push_back(fmt::format(
          "the model reaches {:.3g} m below simulation.ground, and shards that start there stay "
          "sunk in it",
          *ground - model_.bounds.min.y));
    }
    // With nothing to land on, nothing is expected to stop.
    const bool could_rest = (ground || !options_.colliders.empty()) && options_.gravity != Vec3{};
    if (could_rest && options_.stages.empty() && !result.stragglers.empty()) {
      const double size = model_.bounds.size();
      warnings_.push_back(fmt::format(
          "{} of {} shards still move in the last frame; more frames would let them settle{}",
          result.stragglers.size(), result.tracks.shard_count,
          size > suspect_size
              ? fmt::format(
                    " (the model is {:.0f} m across; set model.scale if it is not in metres)", size)
              : ""));
    }
  }

  const Fracture& fracture_;
  Timeline timeline_;
  const SimulationOptions& options_;
  Warnings& warnings_;
  bool wants_impacts_;
  ModelFacts model_;
  World world_;
  EventLog events_;
  Props props_;
  Chunks chunks_;
  Forces forces_;
  Joints joints_;
  Loads loads_;
  Breaker breaker_;
  Hold hold_;
  Recording recording_;
  MotionCheck check_;
  double step_ = 0;
  int searches_ = 0;  ///< In the step under way; 0 between steps.
};

Simulator::Simulator(const Fracture& fracture, const SimulationOptions& options, std::uint64_t seed,
                     bool wants_impacts, Warnings& warnings)
    : stage_(std::make_unique<Stage>(fracture, options, options.seed.value_or(seed), wants_impacts,
                                     warnings)) {}

Simulator::~Simulator() = default;

int Simulator::frame() const { return stage_->frame(); }
bool Simulator::finished() const { return stage_->finished(); }
std::vector<Blow> Simulator::advance() { return stage_->advance(); }
void Simulator::follow_cut(std::span<const Index> parents) { stage_->follow_cut(parents); }
Motion Simulator::finish() { return stage_->finish(); }

}  // namespace shatter
