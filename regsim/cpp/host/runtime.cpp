// Linked into host code. It passes each call to regsim as a name and eight words, and holds no rule of its own.
// regsim defines REGSIM_CALLS, the ACL calls that it has, and REGSIM_COMMAND, which starts it.
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <exception>

#include "regsim/host/requests.h"

namespace {
// channel.py has the same two structs.
struct Message {
    char name[48];
    long thread, words[8];
    void* frames[24];
};
struct Order {
    enum : long { RETURN, READ, WRITE } kind;
    long value, size;
};

pthread_mutex_t turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
int channel = -1;
pid_t owner, server;
__regsim::Unit* unannounced;
char signal_stack[1 << 16];

// regsim has ended, and has said why.
[[noreturn]] void end()
{
    int status = 0;
    const bool has_status = server && waitpid(server, &status, 0) == server && WIFEXITED(status) && WEXITSTATUS(status);
    _exit(has_status ? WEXITSTATUS(status) : 1);
}

[[noreturn]] void refuse(const char* reason)
{
    fprintf(stderr, "regsim: %s\n", reason);
    _exit(1);
}

void transfer(void* data, long size, bool sends)
{
    for (char* at = (char*)data; size > 0;) {
        const long count = sends ? send(channel, at, size, MSG_NOSIGNAL) : recv(channel, at, size, 0);
        if (count > 0) {
            at += count, size -= count;
        } else if (count == 0 || errno != EINTR) {
            end();
        }
    }
}

// For a program that was not started by `regsim run`.
void start_server()
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) refuse("cannot make a socket");
    char number[16], process[16];
    snprintf(number, sizeof number, "%d", ends[1]);
    snprintf(process, sizeof process, "%d", getpid());
    const char* words[] = {REGSIM_COMMAND, "serve", number, process, nullptr};
    fcntl(ends[1], F_SETFD, 0);
    if (posix_spawn(&server, words[0], nullptr, nullptr, (char**)words, environ) != 0) {
        refuse("cannot start the Python that this program was built with; build it again");
    }
    close(ends[1]);
    channel = ends[0], owner = getpid();
}

// A bad address crashes here, where regsim can still be told.
void touch(const Order& order)
{
    for (long at = order.value; at < order.value + order.size; at = (at | 4095) + 1) {
        const char byte = *(volatile char*)at;
        if (order.kind == Order::WRITE) *(volatile char*)at = byte;
    }
}

long exchange(Message& message)
{
    if (__regsim_answer) return __regsim_answer(&message);
    if (channel < 0) start_server();
    if (owner != getpid()) refuse("a forked process cannot use its parent's device");
    transfer(&message, sizeof message, true);
    for (Order order; transfer(&order, sizeof order, false), true;) {
        if (order.kind == Order::RETURN) return order.value;
        touch(order);
        Message ready{};
        transfer(&ready, sizeof ready, true);
        transfer((void*)order.value, order.size, order.kind == Order::READ);
    }
}

long deliver(Message& message)
{
    pthread_mutex_lock(&turn);
    const int saved = errno;
    while (__regsim::Unit* unit = unannounced) {
        unannounced = unit->next;
        Message announcement{"unit", 0, {(long)unit, (long)unit->description, unit->size}};
        exchange(announcement);
    }
    message.thread = (long)pthread_self();
    const long result = exchange(message);
    errno = saved;
    pthread_mutex_unlock(&turn);
    return result;
}

#ifndef REGSIM_IN_PYTHON
void crashed(int number, siginfo_t* info, void*)
{
    if (channel < 0 || owner == getpid()) {
        Message message{"crash", 0, {number, (long)info->si_addr}};
        backtrace(message.frames, sizeof message.frames / sizeof(void*));
        // After this function and the signal's own frame comes an address that no call returns to.
        message.frames[2] = (char*)message.frames[2] + 1;
        if (ftrylockfile(stdout) == 0) fflush(stdout);
        deliver(message);
    }
    raise(number);
}

__attribute__((constructor(101))) void begin()
{
    if (const char* number = getenv("REGSIM_CHANNEL")) {
        channel = atoi(number), owner = getpid();
        unsetenv("REGSIM_CHANNEL");
        fcntl(channel, F_SETFD, FD_CLOEXEC);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    // The first backtrace loads a library, which a signal handler must not do.
    void* frame;
    backtrace(&frame, 1);
    stack_t stack{signal_stack, 0, sizeof signal_stack}, other;
    if (sigaltstack(nullptr, &other) == 0 && (other.ss_flags & SS_DISABLE)) sigaltstack(&stack, nullptr);
    struct sigaction action{}, old;
    action.sa_sigaction = crashed, action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    for (int number : numbers) {
        if (sigaction(number, nullptr, &old) == 0 && old.sa_handler == SIG_DFL) sigaction(number, &action, nullptr);
    }
}

// This runs after the program's own destructors. A server that ends with a fault gives the program its status.
__attribute__((destructor(101))) void finish()
{
    if (!server || owner != getpid()) return;
    fflush(nullptr);
    shutdown(channel, SHUT_WR);
    int status = 0;
    if (waitpid(server, &status, 0) == server && WIFEXITED(status) && WEXITSTATUS(status)) _exit(WEXITSTATUS(status));
}
#endif
}  // namespace

extern "C" {
long (*__regsim_answer)(void*);
long __regsim_decline(void*) { return 1; }

void __regsim_add_unit(__regsim::Unit* unit) { unit->next = unannounced, unannounced = unit; }

long __regsim_request(const char* name, long a, long b, long c, long d, long e, long f, long g, long h)
{
    Message message{"", 0, {a, b, c, d, e, f, g, h}};
    strncpy(message.name, name, sizeof message.name - 1);
    backtrace(message.frames, sizeof message.frames / sizeof(void*));
    fflush(stdout);
    const long result = deliver(message);
    if (result == __regsim::STOP && !std::uncaught_exceptions()) throw __regsim::Stop();
    return result;
}

// Every parameter of these is an integer or a pointer, so all can take the same words.
#define X(name) \
    long name(long a, long b, long c, long d, long e, long f, long g, long h) { return __regsim_request(#name, a, b, c, d, e, f, g, h); }
REGSIM_CALLS

int aclrtMallocHost(void** address, size_t size)
{
    void* block = nullptr;
    if (address && size && posix_memalign(&block, 64, size) != 0) block = nullptr;
    return __regsim_request("aclrtMallocHost", (long)address, size, (long)block);
}

int aclrtFreeHost(void* address)
{
    const long status = __regsim_request("aclrtFreeHost", (long)address);
    if (status == 0) free(address);
    return status;
}

const char* aclrtGetSocName()
{
    static char name[32];
    __regsim_request("aclrtGetSocName", (long)name);
    return name;
}

// The host has this memory at the same address as the device.
void* __regsim_gm_alloc(size_t size)
{
    void* address = (void*)__regsim_request("GmAlloc", size);
    if (!__regsim_answer && mmap(address, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != address) {
        refuse("the host has no room for GmAlloc's memory");
    }
    return address;
}

void __regsim_gm_free(void* address)
{
    const long size = __regsim_request("GmFree", (long)address);
    if (!__regsim_answer && size >= 0) munmap(address, size + 1);
}

float aclFloat16ToFloat(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }
unsigned short aclFloatToFloat16(float value) { return __builtin_bit_cast(unsigned short, (_Float16)value); }

// libgcc has these only from version 13 on.
__attribute__((weak)) __bf16 __truncsfbf2(float value)
{
    const unsigned bits = __builtin_bit_cast(unsigned, value);
    const unsigned rounded = value != value ? bits | 0x400000 : bits + 0x7FFF + ((bits >> 16) & 1);
    return __builtin_bit_cast(__bf16, (unsigned short)(rounded >> 16));
}
__attribute__((weak)) __bf16 __truncdfbf2(double value)
{
    // Rounding to odd first keeps the second rounding exact.
    unsigned bits = __builtin_bit_cast(unsigned, (float)value);
    if (const double near = (float)value; near != value && value == value) {
        bits = (bits - (__builtin_fabs(near) > __builtin_fabs(value))) | 1;
    }
    return __truncsfbf2(__builtin_bit_cast(float, bits));
}

void __regsim_only_on_device() { __regsim_request("only_on_device"); }

// A global tensor or register is constructed on the host too, so only a marker that does something is refused.
#define NOTHING(name) void* __regsim_##name() { return nullptr; }
#define REFUSED(name) void __regsim_##name() { __regsim_only_on_device(); }
NOTHING(name) NOTHING(bool) NOTHING(signed) NOTHING(unsigned) NOTHING(half) NOTHING(bfloat16) NOTHING(float)
NOTHING(double) NOTHING(string) NOTHING(pointer) NOTHING(ub_pointer) NOTHING(tuple) NOTHING(keyword) NOTHING(item)
NOTHING(attribute) NOTHING(call) NOTHING(method) NOTHING(make) NOTHING(declare) NOTHING(cores) NOTHING(returns)
REFUSED(to_integer) REFUSED(to_half) REFUSED(to_bfloat16) REFUSED(to_float) REFUSED(to_double) REFUSED(to_pointer)
REFUSED(to_element) REFUSED(scope_begin) REFUSED(scope_end) REFUSED(threads) REFUSED(unsupported)
}
