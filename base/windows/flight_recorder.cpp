#include "base/flight_recorder.hpp"

#include <cstdlib>

namespace stockade {

FlightRecorder::FlightRecorder() : shared_(new Shared()) {}
FlightRecorder::~FlightRecorder() { delete shared_; }

std::optional<int> FlightRecorder::run_in_a_child(const std::function<int()>& work) { return work(); }

std::string own_program_for_the_shell() { return '"' + std::string(_pgmptr) + '"'; }

}  // namespace stockade
