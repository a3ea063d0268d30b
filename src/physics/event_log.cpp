#include "physics/event_log.h"

#include <algorithm>

namespace shatter {
namespace {

constexpr double event_spacing = 0.05;     ///< s: closer sounds are heard as one.
constexpr double drowning_ratio = 2;       ///< 6 dB.
constexpr double faintest_impact = 0.002;  ///< As a share of the strongest.

}  // namespace

void EventLog::add(Event event) {
  event.time /= time_scale_;
  if (event.type == EventType::fracture) {
    if (fractures_.empty() || event.time >= fractures_.back().time + event_spacing) {
      fractures_.push_back(std::move(event));
      return;
    }
    Event& last = fractures_.back();
    last.impulse += event.impulse;
    last.speed = std::max(last.speed, event.speed);
    last.shards.insert(last.shards.end(), event.shards.begin(), event.shards.end());
    return;
  }
  // An impact drowns out a much weaker one just before it, and any just after it.
  if (impacts_.empty() || event.time >= impacts_.back().time + event_spacing) {
    impacts_.push_back(std::move(event));
  } else if (event.impulse >
             impacts_.back().impulse * (event.time > impacts_.back().time ? drowning_ratio : 1)) {
    impacts_.back() = std::move(event);
  }
}

void EventLog::follow_cut(std::span<const Index> parents) {
  for (std::vector<Event>* events : {&fractures_, &impacts_}) {
    for (Event& event : *events) {
      std::vector<Index> pieces;
      for (const Index shard : event.shards) {
        const auto [first, end] = std::equal_range(parents.begin(), parents.end(), shard);
        for (auto piece = first; piece != end; ++piece) {
          pieces.push_back(static_cast<Index>(piece - parents.begin()));
        }
      }
      event.shards = std::move(pieces);
    }
  }
}

std::vector<Event> EventLog::finish(double seconds) {
  double strongest = 0;
  for (const Event& impact : impacts_) strongest = std::max(strongest, impact.impulse);
  std::vector<Event> events = std::move(fractures_);
  for (Event& impact : impacts_) {
    if (impact.impulse >= faintest_impact * strongest) events.push_back(std::move(impact));
  }
  std::erase_if(events, [&](const Event& event) { return event.time > seconds; });
  std::ranges::stable_sort(events, {}, &Event::time);
  for (Event& event : events) {
    std::ranges::sort(event.shards);
    event.shards.erase(std::unique(event.shards.begin(), event.shards.end()), event.shards.end());
  }
  return events;
}

}  // namespace shatter
