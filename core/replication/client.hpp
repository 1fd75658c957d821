// One client, the server's record of it, and the packets between them.
//
// Between calls, `busy_` lists exactly the labels that await an acknowledgement or a rebuild, and `next_event_` is no
// later than anything that is due.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/label_map.hpp"
#include "core/replication/replica.hpp"

namespace stockade {

constexpr Milliseconds network_latency = 50;
constexpr Milliseconds resend_time = 250;
constexpr Milliseconds client_rebuild_time = 100;

struct Packet {
    std::uint64_t serial = 0;
    Milliseconds arrives_at = 0;
    bool is_acknowledgement = false;  ///< of `update`, on its way back
    Update update;

    Hash hash() const { return hash_of(update.hash + (is_acknowledgement ? 1U : 0U), serial, arrives_at); }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & serial & arrives_at & is_acknowledgement & update;
    }
};

/// Both ends' knowledge of one label.
struct Channel {
    Update sent;
    Milliseconds resend_at = never;  ///< until `sent` is acknowledged
    Update received;
    Milliseconds rebuild_at = never;
    SyncWords rebuilt_from;  ///< the client shows the parts of these words

    bool is_busy() const { return resend_at != never || rebuild_at != never; }
    Hash hash() const {
        return hash_of(mix(sent.hash, resend_at), mix(received.hash, rebuild_at), rebuilt_from.hash());
    }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & sent & resend_at & received & rebuild_at & rebuilt_from;
    }
};

struct ClientSnapshot {
    ClientIndex index{};
    std::uint64_t packets_sent = 0;
    std::vector<Packet> in_flight;
    std::vector<Channel> channels;  ///< the busy ones first, in the order in which they are served

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & index & packets_sent & in_flight & channels;
    }
};

class Client {
public:
    void send(const Update& update, Milliseconds now);
    /// Runs all that is due by `time`.
    void advance_to(Milliseconds time);
    void clear();

    // Faults, on a packet that is in flight. `reorder` needs the next one too.
    void delay(std::size_t packet, Milliseconds duration);
    void drop(std::size_t packet);
    void duplicate(std::size_t packet);
    void reorder(std::size_t packet);

    /// Oldest first.
    std::span<const Packet> in_flight() const { return in_flight_; }
    const LabelMap<Channel>& channels() const { return channels_; }
    bool is_quiet() const { return in_flight_.empty() && busy_.empty(); }

    Hash hash() const { return hash_; }
    Hash hash_from_scratch() const;

    ClientSnapshot snapshot() const;
    /// Throws Malformed.
    void restore(const ClientSnapshot& snapshot, const Content& content, Milliseconds now);

private:
    template <class Change>
    void change(Channel& channel, Change apply);
    void launch(const Update& update, bool is_acknowledgement, Milliseconds arrives_at);
    void deliver_packets(Milliseconds now);
    void deliver(const Packet& packet, Milliseconds now);
    void serve_channels(Milliseconds now);

    std::uint64_t packets_sent_ = 0;
    std::vector<Packet> in_flight_;
    LabelMap<Channel> channels_;
    std::vector<Label> busy_;
    Milliseconds next_event_ = never;
    Hash hash_ = 0;
    std::vector<Packet> arriving_;
};

}  // namespace stockade
