/* Answers the page's requests. page/source.js makes them. */
#ifndef FSMC_VIEW_SERVICE_H
#define FSMC_VIEW_SERVICE_H

#include "platform/server.h"
#include "view/session.h"

/* Serves the session, and keeps it up to date, until an interrupt ends the process. */
_Noreturn void serve_session(ViewSession *session, WebServer *server);

#endif
