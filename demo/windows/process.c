/* A child is this program again. It gets a parcel of its Child through a pipe, and never runs main.
 */
#include "common/process.h"

#include "windows/system.h"

#include <signal.h>
#include <stdlib.h>
#include <windows.h>

#define CHILD_MARK "--child-of-refract"

/* A writer tells of each chunk, and the pipe has room for many, so neither side stalls. */
enum { CHUNK_BYTES = 1 << 16, PIPE_BYTES = 1 << 20, EXIT_ABORTED = 0x40000015 };

struct Link {
    HANDLE process, input, output;
};

/* What a child reads first. Its parcel follows. */
typedef struct Greeting {
    void (*anchor)(void); /* to check that functions have the same addresses */
    size_t parcel_bytes;
    bool ignores_interrupts;
} Greeting;

static HANDLE news; /* an event that every child sets when it has written */
static HANDLE job;  /* which ends the children with their parent */
static HANDLE from_parent, to_parent;

void process_catch_interrupts(void (*note)(int)) {
    signal(SIGINT, note); /* which lasts for one signal here */
}

static void write_all(HANDLE pipe, const char *data, size_t bytes) {
    for (DWORD written = 0; bytes; data += written, bytes -= written) {
        if (!WriteFile(pipe, data, (DWORD)(bytes < CHUNK_BYTES ? bytes : CHUNK_BYTES), &written,
                       NULL)) {
            return;
        }
        if (pipe == to_parent) {
            SetEvent(news);
        }
    }
}

static bool read_some(HANDLE pipe, Message *stream, size_t most) {
    char data[CHUNK_BYTES];
    DWORD received = 0;
    const bool is_open =
        ReadFile(pipe, data, (DWORD)(most < sizeof data ? most : sizeof data), &received, NULL);
    message_put(stream, data, received);
    return is_open;
}

static void carry_child(Parcel *parcel, void *object) {
    Child *child = object;
    carry_bytes(parcel, &child->user, child->user_bytes);
    child->carry(parcel, child->user);
}

/* ---- In the child ---- */

bool parent_receive(Message *stream) {
    return read_some(from_parent, stream, CHUNK_BYTES);
}

void parent_send(const Message *stream) {
    write_all(to_parent, stream->data, stream->bytes);
}

static Message receive_exactly(size_t bytes) {
    Message message = {0};
    while (message.bytes < bytes) {
        if (!read_some(from_parent, &message, bytes - message.bytes)) {
            exit(EXIT_FAILURE);
        }
    }
    return message;
}

/* With no dialog, which would wait for a click. */
static LONG WINAPI end_by_exception(EXCEPTION_POINTERS *exception) {
    TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void end_by_abort(int number) {
    (void)number;
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): abort calls it, and nothing else */
    TerminateProcess(GetCurrentProcess(), EXIT_ABORTED);
}

void serve_if_child(void) {
    if (__argc != 5 || strcmp(__argv[1], CHILD_MARK) != 0) {
        return;
    }
    HANDLE *const handles[] = {&from_parent, &to_parent, &news};
    for (size_t index = 0; index < COUNT_OF(handles); index++) {
        *handles[index] = LongToHandle(strtol(__argv[2 + index], NULL, 10));
    }
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_by_exception);
    signal(SIGABRT, end_by_abort);

    Greeting greeting;
    Message message = receive_exactly(sizeof greeting);
    message_take(&message, &greeting, sizeof greeting);
    message_clear(&message);
    /* Windows maps a program at one address for as long as any process runs it. */
    if (greeting.anchor != serve_if_child) {
        fputs("refract: the program was replaced or moved in memory while it ran\n", stderr);
        exit(EXIT_FAILURE);
    }
    message = receive_exactly(greeting.parcel_bytes);
    const Child *child = parcel_unpack(&message, carry_child);
    message_clear(&message);
    child_serve(child, greeting.ignores_interrupts);
}

/* ---- In the parent ---- */

static void prepare_parent(SECURITY_ATTRIBUTES *inherited) {
    if (!news) {
        news = CreateEventA(inherited, FALSE, FALSE, NULL);
        job = CreateJobObjectA(NULL, NULL);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                           JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }
}

static HANDLE spawn(HANDLE input, HANDLE output) {
    char *line = format_text("refract " CHILD_MARK " %ld %ld %ld", HandleToLong(input),
                             HandleToLong(output), HandleToLong(news));
    STARTUPINFOA startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION started = {0};
    if (CreateProcessA(_pgmptr, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started)) {
        AssignProcessToJobObject(job, started.hProcess);
        CloseHandle(started.hThread);
    }
    free(line);
    return started.hProcess;
}

static void forget(Link *link) {
    process_end_input(link);
    CloseHandle(link->output);
    CloseHandle(link->process);
    free(link);
}

Link *process_start(Child *child, bool ignores_interrupts, Problem *problem) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    prepare_parent(&inherited);
    Link *link = ALLOCATE(Link, 1);
    HANDLE input = NULL;
    HANDLE output = NULL;
    if (CreatePipe(&input, &link->input, &inherited, PIPE_BYTES) &&
        CreatePipe(&link->output, &output, &inherited, PIPE_BYTES) &&
        SetHandleInformation(link->input, HANDLE_FLAG_INHERIT, 0) &&
        SetHandleInformation(link->output, HANDLE_FLAG_INHERIT, 0)) {
        link->process = spawn(input, output);
    }
    if (!link->process) {
        windows_problem(problem, NULL, "start a process");
    }
    CloseHandle(input);
    CloseHandle(output);
    if (!link->process) {
        forget(link);
        return NULL;
    }
    Message parcel = {0};
    parcel_pack(&parcel, child, sizeof *child, carry_child);
    const Greeting greeting = {serve_if_child, parcel.bytes, ignores_interrupts};
    write_all(link->input, (const char *)&greeting, sizeof greeting);
    write_all(link->input, parcel.data, parcel.bytes);
    message_clear(&parcel);
    return link;
}

void process_end_input(Link *link) {
    if (link->input) {
        CloseHandle(link->input);
    }
    link->input = NULL;
}

/* A request goes only to a child that waits for one, so writing it does not block for long. */
void processes_exchange(Streams *const *all, size_t count, int milliseconds) {
    HANDLE awaited[MAXIMUM_WAIT_OBJECTS] = {news};
    DWORD awaited_count = 1;
    for (size_t index = 0; index < count; index++) {
        Streams *streams = all[index];
        write_all(streams->link->input, streams->outgoing.data, streams->outgoing.bytes);
        message_clear(&streams->outgoing);
        if (awaited_count < COUNT_OF(awaited)) {
            awaited[awaited_count++] = streams->link->process;
        }
    }
    WaitForMultipleObjects(awaited_count, awaited, FALSE, (DWORD)milliseconds);
    for (size_t index = 0; index < count; index++) {
        HANDLE output = all[index]->link->output;
        for (DWORD ready = 0; PeekNamedPipe(output, NULL, 0, NULL, &ready, NULL) && ready;) {
            read_some(output, &all[index]->incoming, ready);
        }
    }
}

bool process_reap(Link *link, bool *succeeded, char *cause, size_t cause_bytes) {
    DWORD status = 0;
    if (WaitForSingleObject(link->process, 0) != WAIT_OBJECT_0) {
        return false;
    }
    GetExitCodeProcess(link->process, &status);
    *succeeded = status == 0;
    if (status == EXIT_ABORTED || status == EXCEPTION_ACCESS_VIOLATION) {
        snprintf(cause, cause_bytes, "the process ended: %s",
                 status == EXIT_ABORTED ? "Aborted" : "Access violation");
    } else {
        snprintf(cause, cause_bytes, "the process exited with status %#lx", status);
    }
    forget(link);
    return true;
}

void process_kill(Link *link, int milliseconds) {
    TerminateProcess(link->process, EXIT_FAILURE);
    WaitForSingleObject(link->process, (DWORD)milliseconds);
    forget(link);
}
