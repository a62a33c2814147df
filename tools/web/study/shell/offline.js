// Makes the web package work without a network, and tells when a new version has come.

import { showToast } from "./toast.js";

export async function keepOffline() {
  // A browser gives service workers only to HTTPS and to this computer.
  const workers = navigator.serviceWorker;
  if (workers?.controller) {
    workers.addEventListener("controllerchange", () =>
      showToast("A new version of Outflank is ready.", {
        action: { label: "Reload", run: () => location.reload() },
      }),
    );
  }
  const registration = await workers?.register("service-worker.js", { updateViaCache: "none" });
  await registration?.update().catch(() => "There is no network, so this version stays.");
}
