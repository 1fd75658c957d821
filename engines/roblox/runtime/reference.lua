-- Facts from Roblox's engine reference, as words between blanks.
local reference = {}

--- The classes that derive from each. Any other class derives from Instance alone.
reference.subclasses = {
	Accoutrement = "Accessory Hat",
	AnimationClip = "CurveAnimation KeyframeSequence",
	Annotation = "WorkspaceAnnotation",
	Attachment = "Bone",
	BackpackItem = "HopperBin Tool",
	BasePart = "CornerWedgePart FormFactorPart Terrain TriangleMeshPart TrussPart VehicleSeat",
	BaseRemoteEvent = "RemoteEvent UnreliableRemoteEvent",
	BaseScript = "Script",
	BaseWrap = "WrapDeformer WrapLayer WrapTarget",
	BevelMesh = "BlockMesh CylinderMesh",
	BodyMover = "BodyAngularVelocity BodyForce BodyGyro BodyPosition BodyThrust BodyVelocity RocketPropulsion",
	CharacterAppearance = "BodyColors CharacterMesh Clothing ShirtGraphic Skin",
	ClickDetector = "DragDetector",
	Clothing = "Pants Shirt",
	Constraint = [[
		AlignOrientation AlignPosition AngularVelocity AnimationConstraint BallSocketConstraint HingeConstraint
		LineForce LinearVelocity PlaneConstraint RigidConstraint RodConstraint RopeConstraint SlidingBallConstraint
		SpringConstraint Torque TorsionSpringConstraint UniversalConstraint VectorForce
	]],
	Controller = "HumanoidController SkateboardController VehicleController",
	ControllerBase = "AirController ClimbController GroundController SwimController",
	ControllerSensor = "ControllerPartSensor",
	DataModelMesh = "BevelMesh FileMesh",
	Decal = "Texture",
	DynamicRotate = "RotateP RotateV",
	FaceInstance = "Decal",
	Feature = "Hole MotorFeature",
	FileMesh = "SpecialMesh",
	Folder = "GeneratedFolder",
	FormFactorPart = "Part WedgePart",
	GuiBase = "GuiBase2d GuiBase3d Path2D",
	GuiBase2d = "GuiObject LayerCollector",
	GuiBase3d = "FloorWire InstanceAdornment PVAdornment PartAdornment SelectionLasso",
	GuiButton = "ImageButton TextButton",
	GuiLabel = "ImageLabel TextLabel",
	GuiObject = [[
		CanvasGroup Frame GuiButton GuiLabel InputActionLabel ScrollingFrame TextBox TextChannelWindow VideoDisplay
		VideoFrame ViewportFrame
	]],
	HandleAdornment = [[
		BoxHandleAdornment ConeHandleAdornment CylinderHandleAdornment ImageHandleAdornment LineHandleAdornment
		PyramidHandleAdornment SphereHandleAdornment WireframeHandleAdornment
	]],
	HandlesBase = "ArcHandles Handles",
	InstanceAdornment = "SelectionBox",
	JointInstance = "DynamicRotate Glue ManualSurfaceJointInstance Motor Rotate Snap VelocityMotor Weld",
	LayerCollector = "BillboardGui ScreenGui SurfaceGuiBase",
	Light = "PointLight SpotLight SurfaceLight",
	LuaSourceContainer = "BaseScript ModuleScript",
	ManualSurfaceJointInstance = "ManualGlue ManualWeld",
	Message = "Hint",
	Model = "Actor BackpackItem ProceduralModel WorldRoot",
	Motor = "Motor6D",
	PVAdornment = "HandleAdornment SelectionSphere",
	PVInstance = "BasePart Camera Model",
	Part = "FlagStand Seat SkateboardPlatform SpawnLocation",
	PartAdornment = "HandlesBase SurfaceSelection",
	PartOperation = "IntersectOperation NegateOperation UnionOperation",
	PlaneConstraint = "Plane",
	PoseBase = "NumberPose Pose",
	PostEffect = "BloomEffect BlurEffect ColorCorrectionEffect ColorGradingEffect DepthOfFieldEffect SunRaysEffect",
	ReflectionMetadataItem = [[
		ReflectionMetadataClass ReflectionMetadataEnum ReflectionMetadataEnumItem ReflectionMetadataMember
	]],
	ScreenGui = "GuiMain",
	Script = "LocalScript",
	SelectionLasso = "SelectionPartLasso SelectionPointLasso",
	SensorBase = "AtmosphereSensor BuoyancySensor ControllerSensor FluidForceSensor",
	SlidingBallConstraint = "CylindricalConstraint PrismaticConstraint",
	SoundEffect = [[
		ChorusSoundEffect CompressorSoundEffect DistortionSoundEffect EchoSoundEffect EqualizerSoundEffect
		FlangeSoundEffect PitchShiftSoundEffect ReverbSoundEffect TremoloSoundEffect
	]],
	StyleBase = "StyleRule StyleSheet",
	SurfaceGuiBase = "AdGui SurfaceGui",
	TextChatMessageProperties = "BubbleChatMessageProperties",
	Tool = "Flag",
	TriangleMeshPart = "MeshPart PartOperation",
	TweenBase = "Tween",
	UIBase = "UIComponent",
	UIComponent = [[
		UIConstraint UICorner UIDragDetector UIFlexItem UIGradient UILayout UIPadding UIScale UIShadow UIStroke
	]],
	UIConstraint = "UIAspectRatioConstraint UISizeConstraint UITextSizeConstraint",
	UIGridStyleLayout = "UIGridLayout UIListLayout UIPageLayout UITableLayout",
	UILayout = "UIGridStyleLayout",
	ValueBase = [[
		BinaryStringValue BoolValue BrickColorValue CFrameValue Color3Value DoubleConstrainedValue IntConstrainedValue
		IntValue NumberValue ObjectValue RayValue StringValue Vector3Value
	]],
	WorldRoot = "Workspace WorldModel",
}

--- All the members that these classes add. Only of them can it be known that a name is no member.
reference.members = {
	BasePart = [[
		Anchored AngularAccelerationToTorque ApplyAngularImpulse ApplyImpulse ApplyImpulseAtPosition
		AssemblyAngularVelocity AssemblyCenterOfMass AssemblyLinearVelocity AssemblyMass AssemblyRootPart
		AudioCanCollide BackParamA BackParamB BackSurface BackSurfaceInput BottomParamA BottomParamB BottomSurface
		BottomSurfaceInput BreakJoints BrickColor CFrame CanCollide CanCollideWith CanQuery CanSetNetworkOwnership
		CanTouch CastShadow CenterOfMass CollisionGroup CollisionGroupId Color CurrentPhysicalProperties
		CustomPhysicalProperties Elasticity EnableFluidForces ExtentsCFrame ExtentsSize Friction FrontParamA
		FrontParamB FrontSurface FrontSurfaceInput GetClosestPointOnSurface GetConnectedParts GetJoints GetMass
		GetNetworkOwner GetNetworkOwnershipAuto GetNoCollisionConstraints GetRenderCFrame GetRootPart GetTouchingParts
		GetVelocityAtPosition IntersectAsync IsGrounded LeftParamA LeftParamB LeftSurface LeftSurfaceInput
		LocalSimulationTouched LocalTransparencyModifier Locked MakeJoints Mass Massless Material MaterialVariant
		Orientation OutfitChanged PivotOffset Position ReceiveAge Reflectance Resize ResizeIncrement ResizeableFaces
		RightParamA RightParamB RightSurface RightSurfaceInput RootPriority RotVelocity Rotation SetNetworkOwner
		SetNetworkOwnershipAuto Size SpecificGravity StoppedTouching SubtractAsync TopParamA TopParamB TopSurface
		TopSurfaceInput TorqueToAngularAcceleration TouchEnded Touched Transparency UnionAsync Velocity
	]],
	BaseScript = "Disabled Enabled LinkedSource RunContext",
	BindableEvent = "Event Fire",
	BindableFunction = "Invoke OnInvoke",
	Configuration = "",
	Folder = "",
	FormFactorPart = "FormFactor",
	Instance = [[
		AddTag AncestryChanged Archivable AttributeChanged Capabilities ChildAdded ChildRemoved ClearAllChildren Clone
		DescendantAdded DescendantRemoving Destroy Destroying FindFirstAncestor FindFirstAncestorOfClass
		FindFirstAncestorWhichIsA FindFirstChild FindFirstChildOfClass FindFirstChildWhichIsA FindFirstDescendant
		GetActor GetAttribute GetAttributeChangedSignal GetAttributes GetChildren GetDebugId GetDescendants
		GetFullName GetStyled GetStyledPropertyChangedSignal GetTags HasTag IsAncestorOf IsDescendantOf IsInSandbox
		IsPropertyModified Name Parent PredictionMode QueryDescendants Remove RemoveTag ResetPropertyToDefault
		RobloxLocked Sandboxed SetAttribute StyledPropertiesChanged UniqueId WaitForChild
	]],
	LuaSourceContainer = "",
	Model = [[
		AddPersistentPlayer BreakJoints GetBoundingBox GetExtentsSize GetModelCFrame GetModelSize GetPersistentPlayers
		GetPrimaryPartCFrame GetScale LevelOfDetail MakeJoints ModelStreamingMode MoveTo PrimaryPart
		RemovePersistentPlayer ResetOrientationToIdentity Scale ScaleTo SetIdentityOrientation SetPrimaryPartCFrame
		TranslateBy WorldPivot
	]],
	ModuleScript = "LinkedSource Source",
	Object = "Changed ClassName GetPropertyChangedSignal IsA",
	PVInstance = "GetPivot Origin PivotTo",
	Part = "Shape",
	Player = [[
		AccountAge AddReplicationFocus AgeChecked AutoJumpEnabled CameraMaxZoomDistance CameraMinZoomDistance
		CameraMode CanLoadCharacterAppearance Character CharacterAdded CharacterAppearance CharacterAppearanceId
		CharacterAppearanceLoaded CharacterRemoving Chatted ClearCachedAvatarAppearance ClearCharacterAppearance
		DataComplexity DataReady DevCameraOcclusionMode DevComputerCameraMode DevComputerMovementMode
		DevEnableMouseLock DevTouchCameraMode DevTouchMovementMode DisplayName DistanceFromCharacter FollowUserId
		GameplayPaused GetCameraState GetFriendsOnline GetFriendsOnlineAsync GetFriendsWhoPlayedAsync GetJoinData
		GetMouse GetNetworkPing GetRankInGroup GetRankInGroupAsync GetRoleInGroup GetRoleInGroupAsync
		HasAppearanceLoaded HasRobloxSubscription HasVerifiedBadge HealthDisplayDistance Idled InputLatency
		IsBestFriendsWith IsFriendsWith IsFriendsWithAsync IsInGroup IsInGroupAsync IsVerified Kick LoadBoolean
		LoadCharacter LoadCharacterAppearance LoadCharacterAsync LoadCharacterWithHumanoidDescription
		LoadCharacterWithHumanoidDescriptionAsync LoadInstance LoadNumber LoadString LocaleId MembershipType Move
		NameDisplayDistance Neutral OnTeleport PartyId PromptAgeCheck RemoveReplicationFocus ReplicationFocus
		RequestStreamAroundAsync RespawnLocation SaveBoolean SaveInstance SaveNumber SaveString SetAccountAge
		SetSuperSafeChat StepIdOffset Team TeamColor ThirdPartyTextChatRestrictionStatus User UserId WaitForDataReady
	]],
	RemoteEvent = "FireAllClients FireClient FireServer OnClientEvent OnServerEvent",
	RemoteFunction = "InvokeClient InvokeServer OnClientInvoke OnServerInvoke",
	ReplicatedStorage = "",
	Script = "Source",
	ServerScriptService = "LoadStringEnabled",
	ServerStorage = "",
	WedgePart = "",
	Workspace = [[
		AirDensity AirTurbulenceIntensity AllowThirdPartySales ApplyRecommendedStreamingSettings AuthorityMode
		AvatarUnificationMode BreakJoints ClientAnimatorThrottling CurrentCamera DistributedGameTime EnableSLIMAvatars
		FallHeightEnabled FallenPartsDestroyHeight FilteringEnabled FluidForces GetNumAwakeParts GetPhysicsThrottling
		GetRealPhysicsFPS GetServerTimeNow GlobalWind Gravity IKControlConstraintSupport ImprovedAnimationConstraint
		ImprovedPhysicsReplication InsertPoint InterpolationThrottling JoinToOutsiders
		LayeredClothingCacheOptimizations LuauTypeCheckMode MakeJoints MeshPartHeadsAndAccessories
		MeshStreamingAndImprovedLods ModelStreamingBehavior NextGenerationReplication NextGenerationReplicationAlias
		PGSIsEnabled PathfindingUseImprovedSearch PersistentLoaded PhysicsSteppingMethod
		PlayerCharacterDestroyBehavior PlayerScriptsUseInputActionSystem PlayerScriptsUseInputActionSystemAlias
		PredictiveStreamingMode PrimalPhysicsSolver RejectCharacterDeletions RenderingCacheOptimizations
		ReplicateInstanceDestroySetting Retargeting SandboxedInstanceMode SignalBehavior SignalBehaviorAlias
		StreamOutBehavior StreamingEnabled StreamingEnabledAlias StreamingIntegrityMode StreamingMinRadius
		StreamingTargetRadius Terrain TouchesUseCollisionGroups UnjoinFromOutsiders UseFixedSimulation
		UseFixedSimulationAlias UseNewLuauTypeSolver ZoomToExtents
	]],
	WorldRoot = [[
		ArePartsTouchingOthers Blockcast BulkMoveTo FindPartOnRay FindPartOnRayWithIgnoreList
		FindPartOnRayWithWhitelist FindPartsInRegion3 FindPartsInRegion3WithIgnoreList FindPartsInRegion3WithWhiteList
		GetPartBoundsInBox GetPartBoundsInRadius GetPartsInPart IKMoveTo IsRegion3Empty IsRegion3EmptyWithIgnoreList
		Raycast Shapecast Spherecast StepPhysics
	]],
}

--- The enums whose values are known.
reference.enums = {
	Axis = "X=0 Y=1 Z=2",
	Material = [[
		Plastic=256 SmoothPlastic=272 Neon=288 Wood=512 WoodPlanks=528 Marble=784 Basalt=788 Slate=800 CrackedLava=804
		Concrete=816 Limestone=820 Granite=832 Pavement=836 Brick=848 Pebble=864 Cobblestone=880 Rock=896
		Sandstone=912 CorrodedMetal=1040 DiamondPlate=1056 Foil=1072 Metal=1088 Grass=1280 LeafyGrass=1284 Sand=1296
		Fabric=1312 Snow=1328 Mud=1344 Ground=1360 Asphalt=1376 Salt=1392 Ice=1536 Glacier=1552 Glass=1568
		ForceField=1584 Air=1792 Water=2048 Cardboard=2304 Carpet=2305 CeramicTiles=2306 ClayRoofTiles=2307
		RoofShingles=2308 Leather=2309 Plaster=2310 Rubber=2311
	]],
	NormalId = "Right=0 Top=1 Back=2 Left=3 Bottom=4 Front=5",
	PartType = "Ball=0 Block=1 Cylinder=2 Wedge=3 CornerWedge=4",
	RaycastFilterType = "Exclude=0 Include=1",
	RotationOrder = "XYZ=0 XZY=1 YZX=2 YXZ=3 ZXY=4 ZYX=5",
	RunContext = "Legacy=0 Server=1 Client=2 Plugin=3",
}

return reference
