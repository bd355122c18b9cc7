// The service worker's globals. TypeScript's library declares only those that all workers have.

/** app/web/offline.py puts this before the script. */
declare const SITE: { release: string; root: string; shell: string[] };

declare const clients: Clients;
declare const registration: ServiceWorkerRegistration;
declare function skipWaiting(): Promise<void>;
declare function addEventListener<Type extends keyof ServiceWorkerGlobalScopeEventMap>(
  type: Type,
  listener: (event: ServiceWorkerGlobalScopeEventMap[Type]) => void,
): void;
