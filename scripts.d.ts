// These are the globals and events that the scripts use, and that TypeScript cannot know of.

/** These are the parts of htmx 2 that we call. django-htmx puts it on the page. */
declare const htmx: {
  ajax(verb: string, path: string, context: { source: Element; values: HtmxValues }): Promise<void>;
  process(element: Element): void;
  swap(
    target: Element,
    content: string,
    how: { swapStyle: string; settleDelay: number },
    options: { eventInfo: HtmxAnswer; select: string | null; selectOOB: string | null },
  ): void;
  trigger(selector: string, name: string): void;
};

type HtmxValues = Record<string, FormDataEntryValue | number | undefined>;

interface HtmxRequestConfig {
  verb: string;
  elt: HTMLElement;
  formData: FormData;
  triggeringEvent?: Event & Partial<SubmitEvent>;
}

interface HtmxRequest {
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequestConfig;
}

interface HtmxAnswer extends HtmxRequest {
  serverResponse: string;
  shouldSwap: boolean;
}

interface GlobalEventHandlersEventMap {
  "htmx:afterRequest": CustomEvent<HtmxRequest>;
  "htmx:afterSwap": CustomEvent<HtmxRequest>;
  "htmx:beforeOnLoad": CustomEvent<HtmxRequest>;
  "htmx:beforeRequest": CustomEvent<HtmxRequest>;
  "htmx:beforeSwap": CustomEvent<HtmxAnswer>;
  "htmx:confirm": CustomEvent<{ triggeringEvent?: Event }>;
  "htmx:configRequest": CustomEvent<HtmxRequestConfig>;
  "htmx:responseError": CustomEvent<HtmxRequest>;
  "htmx:sendAbort": CustomEvent<HtmxRequest>;
  "htmx:sendError": CustomEvent<HtmxRequest>;
  "htmx:timeout": CustomEvent<HtmxRequest>;
  "screen:leaving": CustomEvent<HtmxRequest>;
}

interface Navigator {
  /** Only iOS has this. It is true for a site that was opened from the home screen. */
  readonly standalone?: boolean;
}
