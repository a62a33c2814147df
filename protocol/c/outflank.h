/* Outflank, an Othello engine, as a C library. Requests and replies are JSON in UTF-8.
 * The manual's pages c.md and json.md describe them.
 *
 * The library prints nothing, throws nothing and installs no signal handler. Engines are
 * independent of each other, so a process may have several. */
#ifndef OUTFLANK_H
#define OUTFLANK_H

#if defined(_WIN32) && defined(OUTFLANK_BUILDING_LIBRARY)
#define OUTFLANK_API __declspec(dllexport)
#elif defined(_WIN32)
#define OUTFLANK_API
#else
#define OUTFLANK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */

typedef struct outflank_engine outflank_engine;

/* Takes a reply that is marked "final": false, on the thread that called outflank_request().
 * The text lasts until the callback returns. The callback may call outflank_stop(), but must not
 * leave by longjmp() or an exception. */
typedef void (*outflank_progress)(const char* reply, void* context);

/* Makes an engine. The options are a JSON object such as {"hash": 16}, or NULL.
 * On failure it returns NULL. If `error` is not NULL, it is set to the cause, which the caller
 * frees with outflank_free(), or to NULL on success. */
OUTFLANK_API outflank_engine* outflank_open(const char* options_json, char** error);

/* Blocks, and returns the reply, which the caller frees with outflank_free(). A bad request gets an
 * error reply. It returns NULL only if there is no memory for a reply. `progress` may be NULL.
 * An engine searches for one call at a time, and gives any other the error "busy". */
OUTFLANK_API char* outflank_request(outflank_engine* engine, const char* request_json,
                                    outflank_progress progress, void* context);

/* Makes a running request return its best answer so far. Any thread may call it, but not a signal
 * handler. It has no effect on a request that starts later. */
OUTFLANK_API void outflank_stop(outflank_engine* engine);

/* No other call on the engine may be running. NULL is allowed. */
OUTFLANK_API void outflank_close(outflank_engine* engine);

/* Frees a reply or an error. NULL is allowed. */
OUTFLANK_API void outflank_free(char* text);

/* Such as "1.2.3". The caller does not free it. */
OUTFLANK_API const char* outflank_version(void);

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
