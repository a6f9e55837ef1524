// The parts of NiFi's REST entities that the page reads. NiFi leaves out a field that is null.

interface ProcessorEntity {
  id: string;
  revision: { version: number };
  permissions: { canRead: boolean; canWrite: boolean };
  status: { aggregateSnapshot: { activeThreadCount: number } };
  component: {
    name: string;
    parentGroupId: string;
    state: string;
    config: { properties: Record<string, string | null>; descriptors: Record<string, Descriptor> };
  };
}

interface Descriptor {
  name: string;
  displayName: string;
  description: string;
  defaultValue?: string;
  required: boolean;
  identifiesControllerService?: string;
  allowableValues?: { allowableValue: { displayName: string; value: string } }[];
  dependencies?: { propertyName: string; dependentValues?: string[] }[];
}

interface VerificationRequest {
  requestId: string;
  complete: boolean;
  failureReason?: string;
  results?: VerificationStep[];
}

interface VerificationStep {
  verificationStepName: string;
  outcome: "SUCCESSFUL" | "SKIPPED" | "FAILED";
  explanation: string;
}

interface ListingRequest {
  id: string;
  finished: boolean;
  failureReason?: string;
  flowFileSummaries?: { uuid: string; filename: string; clusterNodeId?: string }[];
}

/** Null unsets a property. */
type Properties = Record<string, string | null>;

type Attributes = Record<string, string>;
