// Every limit and tuning constant, in two parts.
#pragma once

#include <dicegame/detail/limits.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace dicegame::limits {

inline constexpr std::size_t mebibyte = 1 << 20;

// ---- Limits that users meet. A test requires each, with its value, in docs/limits.md.

// Scenarios
inline constexpr std::size_t scenario_bytes = 8 * mebibyte;
inline constexpr int nesting_depth = 32;
inline constexpr std::size_t name_length = 200;
inline constexpr std::int64_t games_in_match = 1'000'000'000'000'000;
inline constexpr std::uint64_t matches = 1'000'000;
inline constexpr int entrants = 100'000; // the players of a scenario, a tournament's too
inline constexpr std::size_t swept_paths = 64;
inline constexpr std::uint64_t swept_values = 100'000'000; // a scenario's values times its sweep's points
inline constexpr double range_end = 1e15;                  // keeps a range of whole numbers exact
inline constexpr int total_weight = 1'000'000'000; // of a loaded die or Pig's outcomes, once they are whole

// Runs
inline constexpr int threads = 1'024;
inline constexpr int batch = 1 << 20;
inline constexpr std::size_t nodes = 256;
inline constexpr std::chrono::seconds delay{60};
inline constexpr std::chrono::seconds latency{60}; // and jitter

// The race
inline constexpr int race_players = 100'000;
inline constexpr int race_sides = 1'000'000;
inline constexpr double race_expected_throws = 1e9;
inline constexpr double narrated_expected_throws = 1e7;
inline constexpr int rarest_face = 100'000'000; // one in so many; keeps every score within 32 bits
inline constexpr int custom_throws_per_side = 1'000;
inline constexpr double slowest_pace = 1'000;
inline constexpr double fastest_pace = 0.001;

// Pig: together these keep every score within 16 bits
inline constexpr int pig_players = 16;
inline constexpr int pig_sides = 100;
inline constexpr int pig_goal = 10'000;
inline constexpr int pig_turn_total = 20'000;
inline constexpr std::size_t outcomes = 10'000;
inline constexpr int outcome_points = 1'000;
inline constexpr std::int64_t pig_decisions = 1'000'000'000;

// Turn games. <dicegame/detail/limits.hpp> has more.
inline constexpr std::int64_t turn_game_steps = 1'000'000'000;
inline constexpr std::size_t note_names = 64;
inline constexpr std::size_t note_name_bytes = 60;
inline constexpr std::size_t counted_moves = 100'000;           // of all the players of a match together
inline constexpr std::uint64_t games_before_header = 2'000'000; // whose notes get columns in --table games
inline constexpr int rollouts = 100'000'000;
inline constexpr std::chrono::seconds rules_timeout{5}; // for one call
inline constexpr std::chrono::seconds python_start{60}; // to run the rules' file, and for their `options`

// Plug-ins that are compiled on demand
inline constexpr std::chrono::minutes compile_time{5};
inline constexpr std::size_t cache_bytes = 1'024 * mebibyte;

// Exact odds. The time and memory of a solve are as it estimates them before it starts.
inline constexpr std::uint64_t many_seats_steps = 2'000'000'000; // from a score to the next
inline constexpr int max_solver_goal = 1'500;                    // at two seats
inline constexpr int max_solver_goal_with_wipe = 250;            // at two seats
inline constexpr double max_solver_seconds = 120;
inline constexpr std::size_t max_solver_bytes = 1'000'000'000;
inline constexpr double solving_seconds = 3'600;    // for all the matches of a scenario
inline constexpr double max_expected_turns = 1e100; // beyond it, the least chances could add up to something
inline constexpr std::int64_t max_loaded_faces = 5'000'000; // the sides times the kinds of loaded die
inline constexpr std::size_t different_payoffs = 1 << 18;   // of the endings of a game; each fits in a leaf
inline constexpr std::uint32_t round_depth = 1'000;         // the steps that a secret may last
inline constexpr std::uint64_t exploitability_steps = 1'000'000; // in all rounds; beyond it, it is left out

// Reviews
inline constexpr std::size_t reviewed_positions = 5'000'000; // beyond it, games are sampled
inline constexpr std::uint64_t review_games = 10'000'000;

// The player that learns
inline constexpr double least_effort = 0.0001;
inline constexpr double most_effort = 1'000;
inline constexpr int learning_seed = 1'000'000'000;
inline constexpr int learning_game_steps = 10'000;
inline constexpr std::uint64_t lookahead_steps = 2'000'000;
inline constexpr std::size_t lookahead_depth = 2'000;

// Custom players
inline constexpr std::chrono::hours longest_timeout{24 * 365};
inline constexpr std::size_t answer_bytes = 1'024; // of a program's move, or one face of a race program's
inline constexpr std::size_t standard_error_bytes = mebibyte; // in one match, and then this for each answer:
inline constexpr std::size_t standard_error_bytes_per_answer = 1'024;
inline constexpr std::size_t log_bytes = 10 * mebibyte; // of each player's file
inline constexpr std::size_t source_files = 1'000; // the entries of a student's folder that are looked at
inline constexpr std::array<std::size_t, 2> oldest_python{3, 8};
inline constexpr std::array<std::size_t, 2> oldest_node{16, 0};

// The sandbox
inline constexpr std::size_t scratch_files = 20'000;
inline constexpr std::size_t sandbox_threads = 256;
inline constexpr std::size_t sandbox_open_files = 1'024;
inline constexpr std::size_t sandboxed_build_bytes = 2'000'000'000; // unless the player's `memory` is more

// Nodes
inline constexpr std::chrono::seconds connect_deadline{4};  // the name lookup, TCP, TLS and CAF's handshake
inline constexpr std::chrono::seconds node_answer{8};       // to a greeting
inline constexpr std::chrono::seconds longest_silence{5};   // then a node is down
inline constexpr int fruitless_reconnections = 5;           // in a row; then the node is left alone
inline constexpr std::chrono::seconds wait_for_any_node{3}; // when no one else can play, or it held a seat
inline constexpr std::chrono::hours suspended_run{24 * 7}; // a node keeps the seats of a silent run this long
inline constexpr std::chrono::days certificate_lifetime{3'650};

// The live table
inline constexpr std::size_t guests = 500;
inline constexpr std::size_t guest_name_length = 40;
inline constexpr std::uint64_t hosted_matches = 50'000;
inline constexpr std::uint64_t human_games = 100;            // in a match that a human may join
inline constexpr std::chrono::seconds guest_seating{30};     // beside its clock, for a bot to start a match
inline constexpr std::chrono::seconds guest_batch_time{120}; // the most that a batch adds to its clock
inline constexpr std::chrono::seconds guest_silence{25};     // then a guest is away
inline constexpr std::chrono::seconds reconnecting{60};      // then `join` gives up on its host
inline constexpr unsigned connections = 4'096;
inline constexpr unsigned connections_of_address = 2'048; // a whole class may be behind one address
inline constexpr int guest_requests = 20;                 // a second, of those that bring nothing new
inline constexpr int stranger_requests = 200;             // a second from one address, without a token
inline constexpr int wrong_codes = 1;                     // a second from one address
inline constexpr std::chrono::seconds request_burst{10};  // so much of each rate may be used at once

// Stored files and pages
inline constexpr std::size_t stored_file_bytes = 1'024 * mebibyte;
inline constexpr std::size_t record_line_bytes = 64 * mebibyte;
inline constexpr std::size_t report_result_bytes = 256 * mebibyte; // a browser cannot parse much more
inline constexpr std::size_t report_steps = 20'000;
inline constexpr std::size_t report_messages = 20'000;
inline constexpr int report_policy_goal = 300;

// ---- Defaults and tuning. The manual gives a default beside its key, and leaves the rest to this file.

// Defaults
inline constexpr std::int64_t usual_turn_game_steps = 100'000;  // `max_decisions`
inline constexpr std::chrono::seconds default_timeout{10};      // `timeout`
inline constexpr std::chrono::seconds guest_clock{60};          // a guest's `timeout`
inline constexpr std::chrono::seconds usual_exit_timeout{1};    // `exit_timeout`
inline constexpr std::size_t usual_scratch_bytes = 100'000'000; // `scratch_size`
inline constexpr std::uint64_t usual_review_games = 2'000;      // --games, of a sampled review
inline constexpr std::chrono::milliseconds live_delay{500}; // --delay, where a human plays at a live table
inline constexpr std::uint64_t picked_seed = 1ULL << 53;    // JSON readers keep smaller numbers whole

// Batches and ranges
inline constexpr std::size_t table_bytes = 32 * mebibyte;  // a batch shrinks to fit
inline constexpr std::size_t steps_in_batch = 200'000'000; // a batch also shrinks to take under a second
inline constexpr std::size_t stateful_batch = 256;     // fixed, so that such a player gets the same questions
inline constexpr std::size_t stateful_range = 4'096;   // fixed for the same reason
inline constexpr std::size_t seated_players = 400'000; // at all tables together; tables are left empty to fit
inline constexpr std::size_t histogram_buckets = 256;  // so that a tally's size does not grow with its games
// These two keep --table games in constant memory.
inline constexpr std::uint64_t listed_games_in_range = 8'192;
inline constexpr std::uint64_t unwritten_games = 262'144; // then a study waits for its earliest range

// Caches in memory. What does not fit is worked out again, so these change only the speed.
inline constexpr std::size_t recent_points_bytes = 4 * mebibyte;      // of a sweep
inline constexpr std::size_t solved_policies_bytes = 128 * mebibyte;  // and as much for their look-up tables
inline constexpr std::size_t valued_positions_bytes = 64 * mebibyte;  // in each solved player of a turn game
inline constexpr std::size_t remembered_steps_bytes = 512 * mebibyte; // of rules in Python, on each thread
inline constexpr std::size_t remembered_bytes_each = 16 * mebibyte;   // of one pure program's answers
inline constexpr std::size_t remembered_bytes = 128 * mebibyte;       // of all their answers
inline constexpr std::size_t completed_goal = 500;   // up to which a pure program may be asked every position
inline constexpr std::chrono::seconds long_solve{1}; // a solve that takes so long is kept in the cache folder

// Ending a run
inline constexpr std::chrono::seconds shutdown{2};            // for actors and child processes to stop
inline constexpr std::chrono::seconds crash_report{10};       // then a crashed run ends without its report
inline constexpr std::chrono::milliseconds interruption{600}; // then work that cannot wind down is cut short

// Checkpoints
inline constexpr std::chrono::seconds checkpoint_interval{2}; // about the most work that a crash can lose
inline constexpr int checkpoint_rest = 100; // the pause after a save is at least this many times its length

// Samples that look for faults. Each is small enough that no one waits long for it.
inline constexpr std::uint64_t checked_games = 300; // that `check` plays by a user's rules
// The sample of games that identifies a user's rules ends at either of these two.
inline constexpr std::uint64_t sampled_games = 1'000;
inline constexpr std::uint64_t sampled_steps = 10'000;
// To see if a player looks at its points, the solver plays with it until either of these two.
inline constexpr std::uint64_t probed_games = 4'096;
inline constexpr std::size_t probed_questions = 20'000;
inline constexpr std::chrono::milliseconds trial_time{200}; // `check --players` stops at either of these two
inline constexpr std::size_t trial_questions = 20'000;
inline constexpr std::uint64_t hunted_schedules = 200; // for each actor, unless `hunt_time` is up first
inline constexpr std::chrono::seconds hunt_time{5};
inline constexpr std::size_t purity_check_interval = 17; // one question in so many is asked twice

// The solvers
inline constexpr double move_tolerance = 1e-10; // in a turn game, moves closer than this are equally good
inline constexpr std::size_t fruitless_sweeps = 2'000; // in a row; then the bounds are taken never to meet
inline constexpr std::size_t policy_rounds = 10'000;   // for one objective in one component, so that it ends
inline constexpr std::size_t review_sweeps = 20'000;   // to find how often each position arises
inline constexpr std::size_t simplex_sequences = 600;  // of both seats, in a round that is solved exactly
inline constexpr std::uint64_t regret_iterations = 8'000; // on a round, before it may count as stalled
inline constexpr std::size_t round_sweeps = 2'000; // over rounds that lead to each other, so that it ends
inline constexpr double least_move_chance = 1e-9;  // a rarer move is dropped from a mix
inline constexpr double loose_bounds = 1e-4;       // a wider gap gets a warning

// The player that learns
inline constexpr std::uint64_t searched_turn_steps = 50'000; // in the mean; beyond it, a horizon is too far
inline constexpr std::size_t sampled_throws = 64;            // stand for a throw with too many outcomes

// Watching users' code
inline constexpr std::chrono::milliseconds watchdog_tick{100}; // how late a timeout may be noticed
inline constexpr std::chrono::milliseconds memory_look{20};    // how long a program can exceed its `memory`
inline constexpr std::size_t measured_processes = 4'096;       // of one program, for its `memory`
inline constexpr double slowest_clock = 20; // the most that waiting for a core stretches a program's time
inline constexpr std::chrono::milliseconds program_exit{500}; // for one that has hung up to tell how it ended
inline constexpr int steps_in_instant = 10'000; // of users' actors in a row; then virtual time moves on
inline constexpr std::chrono::milliseconds wait_for_thread{300}; // real time, before an actor counts as stuck

// Nodes
inline constexpr std::chrono::milliseconds heartbeat_interval{500}; // many fit in `longest_silence`
inline constexpr std::chrono::seconds reconnect_pause{1};           // between tries to reach a lost node
inline constexpr std::chrono::seconds node_idle{2};           // then it forgets what it solved and remembered
inline constexpr std::chrono::seconds wait_for_all_nodes{1};  // then a study begins without the busy ones
inline constexpr std::chrono::days certificate_backdating{1}; // so that a slow clock accepts a new one

// The live table
inline constexpr int missed_moves = 2; // in a row; then no one waits for a human until they are back
inline constexpr std::size_t guest_batch = 1'024;            // the most positions that a bot is sent at once
inline constexpr std::size_t unread_letters = 1'000;         // then a bot is told of no more endings
inline constexpr std::size_t log_lines = 200;                // of narration, kept for a guest who comes back
inline constexpr int delays_between_games = 6;               // time to see who has won
inline constexpr std::chrono::seconds standings_interval{1}; // each change is sent to every guest
inline constexpr std::chrono::seconds rematch_wait{120}; // then the host ends, if no one has asked for one
inline constexpr std::chrono::seconds farewell{2};       // for guests to hear that the table has closed
inline constexpr std::chrono::seconds long_poll{10};     // then a request for news is answered without any

// Guards against floods and made-up input. No honest peer or file comes near them.
inline constexpr std::chrono::seconds admission_deadline{4};   // to finish TLS, or begin CAF's handshake
inline constexpr std::size_t max_waiting_clients = 256;        // well under the usual 1,024 descriptors
inline constexpr int listen_backlog = 1'024;                   // more clients, whom the kernel holds
inline constexpr std::chrono::milliseconds accept_pause{100};  // when the process is out of descriptors
inline constexpr std::uint32_t max_handshake_bytes = 1'024;    // CAF allocates whatever a header announces
inline constexpr std::size_t max_opening_bytes = 4'096;        // of a first message, looked at or discarded
inline constexpr int message_nesting_depth = 64;               // so that a peer cannot overflow the stack
inline constexpr int stored_nesting_depth = 2 * nesting_depth; // a result wraps the scenario's values
inline constexpr std::chrono::seconds http_exchange{40};       // for a connection to ask and be answered
inline constexpr std::size_t request_head_bytes = 16'384;
inline constexpr std::size_t request_body_bytes = 32'768;
inline constexpr std::size_t response_bytes = 64 * mebibyte; // that `join` takes from a host
inline constexpr std::size_t typed_line_bytes = 1'024;
inline constexpr std::size_t typed_lines_kept = 100;     // of one prompt, in a record
inline constexpr std::size_t logged_line_bytes = 65'536; // a longer line is split

// How much is shown, so that text and pages stay readable. JSON and CSV are never abridged.
inline constexpr std::size_t errors_shown = 100;
inline constexpr std::size_t compiler_output_bytes = 65'536;
inline constexpr std::size_t standard_error_tail = 2'048; // in a forfeit
inline constexpr std::size_t traced_content_bytes = 200;
inline constexpr std::size_t player_rows = 40;
inline constexpr std::size_t seat_rows = 16;
inline constexpr std::size_t ranking_rows = 100;
inline constexpr std::size_t rivals_shown = 8; // in a sweep
inline constexpr std::size_t head_to_head_rows = 20;
inline constexpr std::size_t sweep_rows = 100;
inline constexpr std::size_t rankings_shown = 6; // of a sweep of tournaments
inline constexpr std::size_t offenders_shown = 40;
inline constexpr std::size_t stand_ins_named = 5; // of more guests, a result's text gives only the sum
inline constexpr std::size_t moves_shown = 48;    // at a prompt; a longer list is cut to a quarter of this
inline constexpr std::size_t mistakes_shown = 5;
inline constexpr std::size_t report_mistakes = 50;
inline constexpr std::size_t report_entrants = 150; // in the map of who beats whom
inline constexpr std::size_t report_policies = 4;

// A replay has win chances only if they are quick to find.
inline constexpr double report_solving_seconds = 2;               // for Pig, as estimated
inline constexpr std::uint64_t report_solving_work = 300'000'000; // for a turn game, in calls of its rules

} // namespace dicegame::limits
