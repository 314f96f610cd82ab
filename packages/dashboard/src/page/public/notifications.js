// A phone shows notifications only through a service worker. This one opens the run that a notification is about.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
