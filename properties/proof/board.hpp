
// Moves between positions. The core's own judges and worksite make them, so the rules are not written again here.
#pragma once

#include <optional>
#include <string>

#include "core/construction/ground.hpp"
#include "properties/proof/scope.hpp"

namespace stockade::proof {

class Board {
public:
    /// Both must outlive it.
    Board(const PartModel& model, const Goal& goal);

    std::span<const Action> moves() const { return scope_.moves; }
    /// An empty site.
    Position start() const;
    /// Nothing if the move is refused, or plainly useless.
    std::optional<Position> play(const Position& from, const Action& move);
    /// Of the last move that was played.
    std::span<const Event> events() const { return journal_; }
    /// Equal for two positions with the same future.
    std::string key_of(const Position& position) const;

private:
    bool allows(const Position& position, const Action& move) const;
    void perform(Structure& structure, const Action& move);
    void update_accounts(Position& position) const;
    void audit(Position& position, const Event& event) const;
    void restock(Structure& structure) const;

    const PartModel& model_;
    const StructureType& type_;
    const Goal& goal_;
    Scope scope_;
    Ground ground_;
    Journal journal_;
};

}  // namespace stockade::proof
