apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.storage.example.com
spec:
  group: storage.example.com
  scope: Namespaced
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Backup is a copy of a volume.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [volume]
              properties:
                volume: { type: string, description: The volume to copy. }
                retries: { type: integer, format: int32, default: 3 }
                sizeLimit:
                  x-kubernetes-int-or-string: true
                  pattern: "^[0-9.]+([KMGTPE]i|[kMGTPE])?$"
                tolerations:
                  type: array
                  items:
                    type: object
                    properties:
                      key: { type: string }
                      operator: { type: string }
                      value: { type: string }
                      effect: { type: string }
                      tolerationSeconds: { type: integer, format: int64 }
                driver:
                  description: The driver's name, and any settings that it takes.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    name: { type: string }
            status:
              type: object
              properties:
                phase: { type: string, enum: [Running, Done] }
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type: { type: string }
                      status: { type: string, enum: ["True", "False", Unknown] }
                      reason: { type: string }
                      message: { type: string }
                      lastTransitionTime: { type: string, format: date-time }
                      observedGeneration: { type: integer, format: int64 }
